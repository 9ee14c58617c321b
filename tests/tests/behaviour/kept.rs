//! Tables that live with their data.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, RwLock, mpsc};

use memo_dp::{Kept, memo_dp};
use memo_dp_tests::{Random, counted, panic_text, ran};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Catalogue {
    parts: Kept<Vec<Vec<usize>>>,
    name: String,
}

impl Catalogue {
    /// Each part has two of the one before.
    fn doubling(len: usize) -> Self {
        let parts = (0..len).map(|part| part.checked_sub(1).map_or(vec![], |inner| vec![inner; 2]));
        Catalogue { parts: Kept::new(parts.collect()), name: "toys".into() }
    }

    #[memo_dp(keep = self.parts)]
    fn pieces(&self, part: usize) -> u64 {
        ran();
        1 + self.parts[part].iter().map(|&inner| self.pieces(inner)).sum::<u64>()
    }

    #[memo_dp(keep = self.parts, part in 0..self.parts.len(), strict)]
    fn depth(&self, part: usize) -> u64 {
        ran();
        self.parts[part].iter().map(|&inner| 1 + self.depth(inner)).max().unwrap_or(0)
    }

    #[memo_dp(keep = self.parts)]
    fn links(&self) -> usize {
        ran();
        self.parts.iter().map(Vec::len).sum()
    }
}

#[test]
fn calls_share_a_table_until_the_data_changes() {
    let mut toys = Catalogue::doubling(50);
    assert_eq!(counted(|| (0..50).map(|part| toys.pieces(part)).max()), (Some((1 << 50) - 1), 50));
    assert_eq!(
        counted(|| (toys.depth(49), toys.depth(20), toys.links(), toys.links())),
        ((49, 20, 98, 98), 51)
    );
    toys.name.push('!');
    assert_eq!(counted(|| (toys.pieces(9), toys.depth(9), toys.links())), ((1023, 9, 98), 0));
    // The ranges are evaluated again.
    toys.parts.push(vec![49]);
    assert_eq!(
        counted(|| (toys.pieces(50), toys.depth(50), toys.links())),
        ((1 << 50, 50, 99), 103)
    );
    memo_dp::clear();
    assert_eq!(counted(|| toys.pieces(1)), (3, 2));
}

#[test]
fn derives_go_on_working() {
    fn is_shareable<T: Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe>(
        _: &T,
    ) {
    }
    let (toys, state) = (Catalogue::doubling(2), RandomState::new());
    toys.pieces(1);
    is_shareable(&toys);
    assert_eq!(format!("{toys:?}"), r#"Catalogue { parts: [[], [0, 0]], name: "toys" }"#);
    assert!(toys == toys.clone() && toys > Catalogue::default());
    assert_eq!(state.hash_one(&toys.parts), state.hash_one(toys.parts.clone().into_inner()));
}

/// Of a catalogue, the parts whose results each thread has.
type Known = [BTreeSet<usize>; THREADS];
const THREADS: usize = 3;

/// The plain function. Adds the parts that are not `known` to it.
fn pieces(parts: &[Vec<usize>], part: usize, known: &mut BTreeSet<usize>) -> u64 {
    known.insert(part);
    1 + parts[part].iter().map(|&inner| pieces(parts, inner, known)).sum::<u64>()
}

#[test]
fn any_series_of_deeds_on_any_threads_gives_the_plain_answers_and_the_fewest_runs() {
    type Deed = Box<dyn FnOnce(&mut Vec<(Catalogue, Known)>) + Send>;
    let world = Arc::new(RwLock::new(vec![(Catalogue::doubling(9), Known::default())]));
    let (done, finished) = mpsc::channel();
    let threads = [(); THREADS].map(|()| {
        let ((sender, deeds), world, done) = (mpsc::channel::<Deed>(), world.clone(), done.clone());
        std::thread::spawn(move || {
            for deed in deeds {
                let deed = std::panic::AssertUnwindSafe(|| deed(&mut world.write().unwrap()));
                done.send(std::panic::catch_unwind(deed).is_ok()).unwrap();
            }
        });
        sender
    });
    for seed in 0..6000 {
        let mut random = Random(seed);
        let thread = random.below(THREADS);
        let deed = move |all: &mut Vec<(Catalogue, Known)>| {
            let (one, other, part) =
                (random.below(all.len()), random.below(all.len()), random.below(9));
            match random.below(24) {
                0 => {
                    all[one].0.parts[part] = (0..part.min(2)).map(|_| random.below(part)).collect();
                    all[one].1 = Known::default();
                }
                1 => {
                    all[one].0.parts.forget();
                    all[one].1 = Known::default();
                }
                2 if all.len() < 6 => all.push((all[one].0.clone(), Known::default())),
                3 if all.len() > 1 => drop(all.remove(one)),
                4 => all.swap(one, other),
                5 => all[one] = (all[other].0.clone(), Known::default()),
                6 if part == 0 => {
                    memo_dp::clear();
                    for (_, known) in all {
                        known[thread].clear();
                    }
                }
                _ => {
                    let (catalogue, known) = &mut all[one];
                    let before = known[thread].len();
                    let expected = pieces(&catalogue.parts, part, &mut known[thread]);
                    assert_eq!(
                        counted(|| catalogue.pieces(part)),
                        (expected, known[thread].len() - before)
                    );
                }
            }
        };
        threads[thread].send(Box::new(deed)).unwrap();
        assert!(finished.recv().unwrap(), "seed {seed}");
    }
}

struct Meter {
    rate: AtomicU64,
    memo: Kept,
}

impl Meter {
    #[memo_dp(keep = self.memo, ignore(self))]
    fn fare(&self, miles: u64) -> u64 {
        ran();
        if miles == 0 { self.rate.load(SeqCst) } else { self.fare(miles - 1) }
    }
}

#[test]
fn a_call_after_forget_sees_no_earlier_result_while_others_run() {
    let (meter, published) =
        (&Meter { rate: AtomicU64::new(0), memo: Kept::default() }, &AtomicU64::new(0));
    std::thread::scope(|threads| {
        for _ in 0..2 {
            threads.spawn(|| {
                loop {
                    let least = published.load(SeqCst);
                    assert!(counted(|| meter.fare(20)).0 >= least);
                    if least == 20_000 {
                        break;
                    }
                }
            });
        }
        for rate in 1..=20_000 {
            meter.rate.store(rate, SeqCst);
            meter.memo.forget();
            published.store(rate, SeqCst);
        }
    });
}

#[memo_dp(keep = token)]
fn lent(token: &Kept<Arc<()>>, n: u8) -> Arc<()> {
    if n == 0 { Arc::clone(token) } else { lent(token, n - 1) }
}

#[test]
fn tables_are_freed_here_at_once_and_elsewhere_at_the_next_call_or_the_end() {
    let token = Arc::new(());
    let (kept, other) = (Kept::new(token.clone()), Kept::default());
    let held = || Arc::strong_count(&token) - 2;
    lent(&other, 0);
    lent(&kept, 4);
    assert_eq!(held(), 5);
    kept.forget();
    assert_eq!(held(), 0);

    lent(&kept, 4);
    lent(&other, 0);
    std::thread::scope(|threads| {
        threads.spawn(|| (lent(&kept, 9), kept.forget(), lent(&kept, 9))).join().unwrap()
    });
    assert_eq!(held(), 5);
    lent(&other, 0);
    assert_eq!(held(), 0);

    lent(&kept, 4);
    drop(kept);
    assert_eq!(Arc::strong_count(&token), 1);
}

struct Node {
    children: Kept<Vec<Node>>,
}

impl Node {
    #[memo_dp(keep = self.children)]
    fn size(&self) -> usize {
        ran();
        1 + self.children.iter().map(Node::size).sum::<usize>()
    }
}

#[memo_dp(keep = node.children)]
fn within(node: &Node, levels: u32) -> usize {
    ran();
    match levels {
        0 => node.children.len(),
        _ if levels.is_multiple_of(2) => within(node, levels - 1),
        _ => node.children.iter().map(|node| within(node, levels - 1)).sum(),
    }
}

#[test]
fn a_call_on_another_value_uses_that_ones_table_at_any_depth() {
    const DEPTH: usize = if cfg!(debug_assertions) { 20_000 } else { 100_000 };
    let leaf = || Node { children: Kept::default() };
    let mut root = (0..DEPTH).fold(leaf(), |deep, _| Node { children: vec![deep, leaf()].into() });
    assert_eq!(
        counted(|| (root.size(), root.children[0].size())),
        ((2 * DEPTH + 1, 2 * DEPTH - 1), 2 * DEPTH + 1)
    );
    assert_eq!(counted(|| (within(&root, 4), within(&root.children[0], 2))), ((2, 2), 8));
    // Only the path to the edit is solved again.
    root.children[0].children[1].children.push(leaf());
    assert_eq!(counted(|| root.size()), (2 * DEPTH + 2, 4));
    while let Some(deep) = root.children.into_inner().into_iter().next() {
        root = deep;
    }
}

struct Game<'a, T> {
    name: &'a str,
    moves: Kept<Vec<T>>,
}

#[memo_dp]
impl<T: Copy + Into<usize>> Game<'_, T> {
    #[memo_dp(keep = self.moves)]
    fn wins(&self, left: usize) -> bool {
        ran();
        self.legal(left).any(|taken| self.replies(left - taken))
    }

    fn replies(&self, left: usize) -> bool {
        self.loses(left)
    }

    #[memo_dp(keep = self.moves)]
    fn loses(&self, left: usize) -> bool {
        ran();
        self.legal(left).all(|taken| self.wins(left - taken))
    }

    fn legal(&self, left: usize) -> impl Iterator<Item = usize> {
        self.moves.iter().map(|&taken| taken.into()).filter(move |&taken| taken <= left)
    }
}

#[test]
fn a_group_shares_its_tables_whichever_member_is_called() {
    let name = String::from("nim");
    let mut game = Game { name: &name, moves: vec![1_u8, 2].into() };
    assert!((0..300).all(|left| game.wins(left) == (left % 3 > 0)));
    let (is_right, runs) = counted(|| {
        (0..300)
            .all(|left| game.loses(left) == (left % 3 == 0) && game.wins(left) != game.loses(left))
    });
    assert!(is_right && runs <= 2, "{runs}");
    game.moves.push(3);
    assert_eq!((game.wins(300), game.loses(299), game.name), (false, false, "nim"));
}

#[test]
fn a_sweep_a_nested_function_and_keys_by_content() {
    #[memo_dp(keep = coins, sum in 0..=coins.iter().sum::<usize>() * 10, bottom_up)]
    fn fewest(coins: &Kept<Vec<usize>>, sum: usize) -> u32 {
        ran();
        coins
            .iter()
            .filter(|&&coin| coin <= sum)
            .map(|&coin| 1 + fewest(coins, sum - coin))
            .min()
            .unwrap_or(0)
    }
    let mut coins = Kept::new(vec![1, 6, 9]);
    let (found, runs) = counted(|| [13, 160, 12].map(|sum| fewest(&coins, sum)));
    assert!(found == [3, 19, 2] && runs <= 162, "{found:?} {runs}");
    coins.push(13);
    assert_eq!([13, 290].map(|sum| fewest(&coins, sum)), [1, 24]);

    struct Shop(Rc<Kept<HashSet<&'static str>>>);
    #[memo_dp(keep = shop.0, by_content(text))]
    fn splits(shop: &Shop, text: &str) -> u64 {
        fn after(shop: &Shop, text: &str, len: usize) -> u64 {
            if shop.0.contains(&text[..len]) { splits(shop, &text[len..]) } else { 0 }
        }
        ran();
        u64::from(text.is_empty()) + (1..=text.len()).map(|len| after(shop, text, len)).sum::<u64>()
    }
    let shop = Shop(Rc::new(HashSet::from(["a", "aa"]).into()));
    assert_eq!(
        counted(|| [30, 20].map(|len| splits(&shop, &"a".repeat(len)))),
        ([1_346_269, 10_946], 31)
    );
}

#[test]
fn a_struct_that_held_its_own_cache_keeps_its_mut() {
    struct Stairs {
        steps: Vec<usize>,
        asked: usize,
        memo: Kept,
    }
    impl Stairs {
        #[memo_dp(keep = self.memo, ignore(self))]
        fn ways(&mut self, left: usize) -> u64 {
            self.asked += 1;
            let steps = self.steps.clone().into_iter().filter(|&step| step <= left);
            u64::from(left == 0) + steps.map(|step| self.ways(left - step)).sum::<u64>()
        }
    }
    let mut stairs = Stairs { steps: vec![1, 2], asked: 0, memo: Kept::default() };
    assert_eq!((stairs.ways(30), stairs.ways(20), stairs.asked), (1_346_269, 10_946, 31));
    stairs.steps = vec![1];
    stairs.memo.forget();
    assert_eq!((stairs.ways(30), stairs.asked), (1, 62));
}

#[test]
fn a_running_solve_ends_on_its_old_tables() {
    struct Dial {
        base: Cell<u32>,
        memo: Kept,
    }
    #[memo_dp]
    impl Dial {
        #[memo_dp(keep = self.memo, ignore(self))]
        fn outer(&self, n: u32) -> u32 {
            ran();
            if n == 0 {
                return self.base.get();
            }
            if n == 9 && self.outer(0) == 1 {
                self.base.set(2);
                self.memo.forget();
            }
            self.inner(n - 1)
        }

        #[memo_dp(keep = self.memo, ignore(self))]
        fn inner(&self, n: u32) -> u32 {
            self.outer(n)
        }
    }
    let dial = Dial { base: Cell::new(1), memo: Kept::default() };
    assert_eq!(counted(|| dial.outer(9)), (1, 10));
    assert_eq!(counted(|| (dial.inner(5), dial.outer(9))), ((2, 2), 10));
}

#[test]
fn after_a_failure_it_still_answers_and_a_result_may_own_a_kept() {
    let mut toys = Catalogue::doubling(4);
    toys.parts.push(vec![3, 4]);
    for _ in 0..2 {
        assert_eq!(
            panic_text(|| toys.pieces(4)),
            "cycle in pieces: part = 4 -> part = 4".to_owned() + crate::ADVICE
        );
    }
    assert_eq!(counted(|| toys.pieces(3)), (15, 0));

    #[memo_dp(keep = memo)]
    fn made(memo: &Kept, len: usize) -> Rc<Catalogue> {
        let toys = Catalogue::doubling(len);
        toys.pieces(len - 1);
        Rc::new(toys)
    }
    thread_local!(static LAST: RefCell<Kept> = RefCell::default());
    std::thread::spawn(|| LAST.with_borrow(|memo| made(memo, 3).pieces(2))).join().unwrap();
    let memo = Kept::default();
    assert_eq!(counted(|| made(&memo, 5).pieces(4) + made(&memo, 5).pieces(4)), (62, 5));
}

#[test]
fn a_bare_method_that_calls_one_with_a_kept_has_its_own_table() {
    struct Stop {
        goods: Kept<Vec<u64>>,
        onward: Vec<Rc<Stop>>,
    }
    #[memo_dp]
    impl Stop {
        #[memo_dp(keep = self.goods)]
        fn weight(&self) -> u64 {
            self.goods.iter().sum()
        }

        #[memo_dp]
        fn heaviest(&self) -> u64 {
            ran();
            self.weight() + self.onward.iter().map(|next| next.via()).max().unwrap_or(0)
        }

        fn via(&self) -> u64 {
            self.heaviest().max(self.weight())
        }
    }
    let stop = |onward| Rc::new(Stop { goods: vec![1, 2].into(), onward });
    let first = (0..40).fold(stop(vec![]), |next, _| stop(vec![next.clone(), next]));
    assert_eq!(counted(|| first.heaviest()), (123, 41));
}

#[test]
fn a_group_in_one_of_two_impls_of_a_trait() {
    trait Parity<N> {
        fn even(&self, n: N) -> bool;
        fn odd(&self, n: N) -> bool;
    }
    struct Judge(Kept);
    macro_rules! implement {
        ($ty:ty, $at_zero:expr) => {
            #[memo_dp]
            impl Parity<$ty> for Judge {
                #[memo_dp(keep = self.0)]
                fn even(&self, n: $ty) -> bool {
                    ran();
                    if n == 0 { $at_zero } else { self.odd(n - 1) }
                }
                #[memo_dp(keep = self.0)]
                fn odd(&self, n: $ty) -> bool {
                    ran();
                    n > 0 && self.even(n - 1)
                }
            }
        };
    }
    implement!(u8, true);
    implement!(u16, false);
    let judge = Judge(Kept::default());
    assert_eq!(
        counted(|| (judge.even(8_u8), judge.odd(7_u8), judge.even(8_u16))),
        ((true, true, false), 18)
    );
}
