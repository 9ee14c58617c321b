//! The hashed keys whose bodies are running. Calls nest, so they are a stack, with chains through it to find a key.
//!
//! A general table would make each call wait for the last result to reach memory: it reads sixteen bytes where
//! it has just written one, which a processor does only once all earlier stores are done.

use std::num::NonZeroU64;

use crate::key::identity::Identity;

const FIRST_PLACES: usize = 32;

/// Finds a state whose key has gone to its body: an odd ticket, above its place. As one word it stays in a register.
#[derive(Clone, Copy)]
pub(crate) struct Run(NonZeroU64);

#[allow(clippy::cast_possible_truncation)]
impl Run {
    #[inline(always)]
    fn new(place: usize, ticket: u32) -> Self {
        Run(const { NonZeroU64::new(1 << 32).unwrap() } | (u64::from(ticket) << 32 | place as u64))
    }

    #[inline(always)]
    pub(crate) fn place(self) -> usize {
        self.0.get() as u32 as usize
    }

    #[inline(always)]
    fn ticket(self) -> u32 {
        (self.0.get() >> 32) as u32
    }
}

struct Call<K> {
    key: K,
    tag: u32,
    /// Zero once it has ended out of turn.
    ticket: u32,
    /// The next call down whose tag has the same chain.
    below: u32,
}

const NO_CALL: u32 = u32::MAX;

pub(super) struct Running<I: Identity> {
    calls: Vec<Call<I::Key>>,
    /// The highest call of each chain. Their number is a power of two, and no less than the calls'.
    chains: Vec<u32>,
    tickets: u32,
    ended: usize,
}

#[allow(clippy::cast_possible_truncation)]
impl<I: Identity> Running<I> {
    #[inline]
    pub(super) fn new() -> Self {
        Running { calls: Vec::new(), chains: Vec::new(), tickets: 1, ended: 0 }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.calls.len() - self.ended
    }

    #[inline(always)]
    fn chain(chains: &mut [u32], tag: u32) -> &mut u32 {
        &mut chains[tag as usize & (chains.len() - 1)]
    }

    /// The run of `key`, and whether it is new. `None` if there is no memory.
    #[inline(always)]
    pub(super) fn start(&mut self, tag: u32, key: &I::Key) -> Option<(Run, bool)> {
        if self.calls.len() == self.chains.len() {
            self.enlarge()?;
        }
        let chain = Self::chain(&mut self.chains, tag);
        let mut place = *chain as usize;
        while let Some(call) = self.calls.get(place) {
            if call.tag == tag && call.ticket != 0 && I::same(&call.key, key) {
                return Some((Run::new(place, call.ticket), false));
            }
            place = call.below as usize;
        }
        let (place, ticket) = (self.calls.len(), self.tickets.wrapping_add(2));
        self.calls.push(Call { key: I::copy(key), tag, ticket, below: *chain });
        (*chain, self.tickets) = (place as u32, ticket);
        Some((Run::new(place, ticket), true))
    }

    #[cold]
    fn enlarge(&mut self) -> Option<()> {
        let least = if size_of::<I::Key>() == 0 { 1 } else { FIRST_PLACES };
        let places = u32::try_from((2 * self.calls.len()).max(least)).ok()? as usize;
        self.calls.try_reserve_exact(places - self.calls.len()).ok()?;
        self.chains.try_reserve_exact(places - self.chains.len()).ok()?;
        self.chains.clear();
        self.chains.resize(places, NO_CALL);
        for (place, call) in self.calls.iter_mut().enumerate() {
            call.below = std::mem::replace(Self::chain(&mut self.chains, call.tag), place as u32);
        }
        Some(())
    }

    /// Returns its tag and its key, unless it has ended already.
    #[inline(always)]
    pub(super) fn end(&mut self, run: Run) -> Option<(u32, I::Key)> {
        self.calls.get(run.place()).filter(|call| call.ticket == run.ticket())?;
        if self.ended > 0 {
            self.drop_ended();
        }
        if run.place() + 1 == self.calls.len() {
            return self.pop();
        }
        let call = &mut self.calls[run.place()];
        (call.ticket, self.ended) = (0, self.ended + 1);
        Some((call.tag, I::copy(&call.key)))
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u32, I::Key)> {
        let call = self.calls.pop()?;
        *Self::chain(&mut self.chains, call.tag) = call.below;
        Some((call.tag, call.key))
    }

    #[inline]
    fn drop_ended(&mut self) {
        while self.calls.last().is_some_and(|call| call.ticket == 0) {
            self.ended -= 1;
            self.pop();
        }
    }

    /// Ends the runs for which `moves` returns true.
    pub(super) fn hand_over(&mut self, moves: impl Fn(&I::Key) -> bool) {
        for call in self.calls.iter_mut().filter(|call| call.ticket != 0 && moves(&call.key)) {
            (call.ticket, self.ended) = (0, self.ended + 1);
        }
        self.drop_ended();
    }

    pub(super) fn key_at(&self, place: usize) -> Option<&I::Key> {
        self.calls.get(place).map(|call| &call.key)
    }

    /// About so many keys, evenly spread.
    pub(super) fn some_keys(&self, most: usize) -> impl Iterator<Item = &I::Key> {
        let calls = self.calls.iter().filter(|call| call.ticket != 0);
        calls.step_by(self.len().div_ceil(most.max(1)).max(1)).take(most).map(|call| &call.key)
    }

    pub(super) fn bytes_held(&self) -> usize {
        self.chains.len() * (size_of::<Call<I::Key>>() + size_of::<u32>())
    }
}
