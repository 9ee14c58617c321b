/// Each member has a table and a rule, and all share one graph of open states.
#[memo_dp]
mod types {
    #[memo_dp(on_cycle = Err(name))]
    fn size(fields: &[Vec<usize>], name: usize) -> Result<u64, usize> {
        (0..fields[name].len()).map(|at| field_size(fields, name, at)).sum()
    }

    #[memo_dp(on_cycle = Err(owner))]
    fn field_size(fields: &[Vec<usize>], owner: usize, at: usize) -> Result<u64, usize> {
        Ok(size(fields, fields[owner][at])? + 1)
    }
}
