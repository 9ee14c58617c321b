// The library's switches for tests, in a bundle. `generated/bundles.rs` wires them to its runtime's constants.
pub mod dials {
    use std::cell::Cell;

    thread_local! {
        static BLOCKS: Cell<Option<usize>> = Cell::new(None);
        static TERMS: Cell<Option<usize>> = Cell::new(None);
        static LEVEL: Cell<u8> = Cell::new(1);
    }

    pub fn force_chunks(length: Option<usize>) { BLOCKS.set(length); }
    pub fn check_terms(terms: usize) { TERMS.set(Some(terms)); }
    pub fn limit_level(level: u8) { LEVEL.set(level); }
    pub fn share_eagerly() {}
    pub fn report_eagerly() {}
    pub fn learn_eagerly(_: bool) -> usize { 0 }

    /// Pages are tiny along with blocks, and at one of the three levels.
    pub fn page_cells(usual: usize) -> usize { BLOCKS.get().unwrap_or(if LEVEL.get() == 2 { 3 } else { usual }) }
    pub fn shortest_diagonal() -> usize { if LEVEL.get() == 0 { 6 } else { 0 } }
    pub fn keeps_whole() -> bool { BLOCKS.get().is_none() }
    pub fn has_vectors() -> bool { LEVEL.get() > 0 }
    pub fn has_checks() -> bool { TERMS.get() != Some(0) }
    pub fn checks_all() -> bool { TERMS.get() == Some(usize::MAX) }
}
