//! Memoized recursions.

use crate::inputs::Item;

/// Cells hold their result plus one, so that a table starts as zeroed pages that nobody has written.
#[inline(always)]
fn remembered(memo: &mut [u64], cell: usize, miss: impl FnOnce(&mut [u64]) -> u64) -> u64 {
    if memo[cell] == 0 {
        let value = miss(memo);
        memo[cell] = value + 1;
        return value;
    }
    memo[cell] - 1
}

pub(crate) fn knapsack(items: &[Item], room: usize) -> u64 {
    #[inline(always)]
    fn best(items: &[Item], width: usize, memo: &mut [u64], i: usize, room: usize) -> u64 {
        if i == items.len() {
            return 0;
        }
        remembered(memo, i * width + room, |memo| miss(items, width, memo, i, room))
    }
    #[inline(never)]
    fn miss(items: &[Item], width: usize, memo: &mut [u64], i: usize, room: usize) -> u64 {
        let ((weight, value), skip) = (items[i], best(items, width, memo, i + 1, room));
        if weight > room {
            skip
        } else {
            skip.max(value + best(items, width, memo, i + 1, room - weight))
        }
    }
    best(items, room + 1, &mut vec![0; items.len() * (room + 1)], 0, room)
}

pub(crate) fn merge(sums: &[u64]) -> u64 {
    #[inline(always)]
    fn cost(sums: &[u64], memo: &mut [u64], l: usize, r: usize) -> u64 {
        match memo[l * sums.len() + r] {
            u64::MAX => miss(sums, memo, l, r),
            known => known,
        }
    }
    #[inline(never)]
    fn miss(sums: &[u64], memo: &mut [u64], l: usize, r: usize) -> u64 {
        let mut least = u64::MAX;
        for k in l + 1..r {
            least = least.min(cost(sums, memo, l, k) + cost(sums, memo, k, r));
        }
        let total = if r - l < 2 { 0 } else { least + sums[r] - sums[l] };
        memo[l * sums.len() + r] = total;
        total
    }
    cost(sums, &mut vec![u64::MAX; sums.len().pow(2)], 0, sums.len() - 1)
}

pub(crate) fn cuts(w: usize, h: usize) -> u32 {
    #[inline(always)]
    fn fewest(memo: &mut [u32], width: usize, w: usize, h: usize) -> u32 {
        match memo[w * width + h] {
            u32::MAX => miss(memo, width, w, h),
            known => known,
        }
    }
    #[inline(never)]
    fn miss(memo: &mut [u32], width: usize, w: usize, h: usize) -> u32 {
        let mut least = 0;
        if w != h {
            least = u32::MAX;
            for k in 1..w {
                least = least.min(fewest(memo, width, k, h) + fewest(memo, width, w - k, h));
            }
            for k in 1..h {
                least = least.min(fewest(memo, width, w, k) + fewest(memo, width, w, h - k));
            }
            least += 1;
        }
        memo[w * width + h] = least;
        least
    }
    fewest(&mut vec![u32::MAX; (w + 1) * (h + 1)], h + 1, w, h)
}

pub(crate) fn lock(current: &[u8], goal: &[u8]) -> u32 {
    struct Solve<'a> {
        current: &'a [u8],
        goal: &'a [u8],
        memo: Vec<[u32; 100]>,
    }
    impl Solve<'_> {
        #[inline(always)]
        fn fewest(&mut self, at: usize, first: u8, second: u8) -> u32 {
            match self.memo[at][usize::from(first * 10 + second)] {
                u32::MAX => self.miss(at, first, second),
                known => known,
            }
        }

        #[inline(never)]
        fn miss(&mut self, at: usize, first: u8, second: u8) -> u32 {
            let (wanted, third) = (self.goal[at], self.current.get(at + 2).copied().unwrap_or(0));
            let mut best = u32::MAX;
            for (up, m) in [(true, (10 + wanted - first) % 10), (false, (10 + first - wanted) % 10)]
            {
                let turn =
                    |digit: u8, places: u8| (digit + if up { places } else { 10 - places }) % 10;
                for j in 0..m + 1 {
                    for k in 0..j + 1 {
                        let moves = (m - j).div_ceil(3) + (j - k).div_ceil(3) + k.div_ceil(3);
                        let rest = self.fewest(at + 1, turn(second, j), turn(third, k));
                        best = best.min(u32::from(moves) + rest);
                    }
                }
            }
            self.memo[at][usize::from(first * 10 + second)] = best;
            best
        }
    }
    let mut memo = vec![[u32::MAX; 100]; goal.len() + 1];
    memo[goal.len()] = [0; 100];
    Solve { current, goal, memo }.fewest(0, current[0], current[1])
}

pub(crate) fn rob(houses: &[u64]) -> u64 {
    #[inline(always)]
    fn best(houses: &[u64], memo: &mut [u64], i: usize) -> u64 {
        match memo[i] {
            u64::MAX => miss(houses, memo, i),
            known => known,
        }
    }
    #[inline(never)]
    fn miss(houses: &[u64], memo: &mut [u64], i: usize) -> u64 {
        memo[i] = match i {
            0 | 1 => houses[i],
            _ => best(houses, memo, i - 1).max(best(houses, memo, i - 2) + houses[i]),
        };
        memo[i]
    }
    best(houses, &mut vec![u64::MAX; houses.len()], houses.len() - 1)
}

/// On a thread with a stack that is large enough.
pub(crate) fn chain(next: &[usize]) -> u64 {
    fn length(next: &[usize], memo: &mut [u64], v: usize) -> u64 {
        remembered(memo, v, |memo| if next[v] == v { 0 } else { length(next, memo, next[v]) + 1 })
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(1 << 30);
        let solve = || length(next, &mut vec![0; next.len()], 0);
        thread.spawn_scoped(scope, solve).expect("a thread").join().expect("no panic")
    })
}
