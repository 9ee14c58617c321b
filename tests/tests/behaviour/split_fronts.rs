//! Results with fields of one type, which anti-diagonals hold apart.

use memo_dp::__private::{force_chunks, share_eagerly};
use memo_dp::memo_dp;
use memo_dp_tests::{Random, counted, ran};

/// Each field depends on others, so none may take another's place.
fn mixed<T, const N: usize>(salt: u8, near: [[T; N]; 3]) -> [T; N]
where
    T: Copy + From<u8> + Into<f64>,
{
    let field = |at: usize| {
        let sum: f64 =
            (0..3).map(|call| near[call][(at + call) % N].into() * (call + 2) as f64).sum();
        T::from(((sum as usize + at + usize::from(salt)) % 251) as u8)
    };
    std::array::from_fn(field)
}

macro_rules! agree_with_top_down {
    ($($test:ident: $ty:ty, $fields:literal;)*) => {$(
        #[test]
        fn $test() {
            agree_with_top_down!(@function top_down, $ty, $fields:);
            agree_with_top_down!(@function swept, $ty, $fields: bottom_up, handle = table);
            agree_with_top_down!(@function shared, $ty, $fields: parallel);

            let [a, b] = &[1, 2].map(|seed| Random(seed).letters(70, 26));
            let right = top_down(a, b, 70, 70);
            assert_eq!(counted(|| swept(a, b, 70, 70)), (right, 71 * 71));
            share_eagerly();
            assert_eq!(shared(a, b, 70, 70), right);
            for length in [None, Some(5)] {
                force_chunks(length);
                let (table, mut visited) = (table(a, b, 70, 70), Vec::new());
                table.for_each(|key, &value| visited.push((key, value)));
                assert_eq!((visited.len(), table.value()), (71 * 71, right));
                for &((i, j), value) in visited.iter().step_by(499) {
                    assert_eq!([value, table.get(i, j)], [top_down(a, b, i, j); 2], "at {i}, {j}");
                }
            }
        }
    )*};
    (@function $name:ident, $ty:ty, $fields:literal: $($options:tt)*) => {
        #[memo_dp(i in 0..=a.len(), j in 0..=b.len(), $($options)*)]
        fn $name(a: &[u8], b: &[u8], i: usize, j: usize) -> $ty {
            ran();
            if i < 1 || j < 2 {
                return std::array::from_fn::<_, $fields, _>(|at| ((i + j + at) as u8).into()).into();
            }
            let near = [$name(a, b, i - 1, j), $name(a, b, i, j - 1), $name(a, b, i - 1, j - 2)];
            mixed::<_, $fields>(a[i - 1] ^ b[j - 1], near.map(Into::into)).into()
        }
    };
}

agree_with_top_down! {
    a_pair: (i16, i16), 2;
    a_triple: (i32, i32, i32), 3;
    four_floats: (f64, f64, f64, f64), 4;
    the_longest_array: [u16; 8], 8;
    an_array_that_stays_whole: [u32; 13], 13;
}

#[test]
fn fields_that_own_memory_or_none() {
    #[memo_dp(i in 0..=40, j in 0..=40, parallel)]
    fn texts(i: usize, j: usize) -> (String, String) {
        if i == 0 || j == 0 {
            (i.to_string(), j.to_string())
        } else {
            (texts(i, j - 1).0, texts(i - 1, j).1)
        }
    }
    type Nothing = ();
    #[memo_dp(i in 0..=40, j in 0..=40, bottom_up)]
    fn nothing(i: usize, j: usize) -> (Nothing, Nothing) {
        ran();
        if i == 0 || j == 0 { ((), ()) } else { nothing(i, j - 1).max(nothing(i - 1, j)) }
    }
    share_eagerly();
    assert_eq!(texts(40, 39), ("40".into(), "39".into()));
    assert_eq!(counted(|| nothing(40, 40)).1, 41 * 41);
}

#[test]
fn a_generic_field_need_not_be_known_as_clone() {
    #[memo_dp(i in 0..=i, j in 0..=j, bottom_up)]
    fn best<T>(edge: fn(usize) -> T, i: usize, j: usize) -> (T, T)
    where
        (T, T): Clone + Ord,
    {
        ran();
        if i == 0 || j == 0 {
            (edge(i), edge(j))
        } else {
            best(edge, i - 1, j).max(best(edge, i, j - 1))
        }
    }
    assert_eq!(counted(|| best(|at| at, 40, 40)), ((40, 0), 41 * 41));
}

#[test]
fn a_band_and_a_lane_that_the_data_picks() {
    macro_rules! walks {
        ($name:ident: $($mode:ident)?) => {
            #[memo_dp(i in 0..=a.len(), j in |i| i.saturating_sub(30)..=a.len().min(i + 30), $($mode)?)]
            fn $name(a: &[u8], i: usize, j: usize, is_odd: bool) -> u32 {
                ran();
                if i == 0 || j == 0 || i.abs_diff(j) == 30 {
                    return 1 + u32::from(is_odd);
                }
                let turned = is_odd ^ (a[i - 1] < a[j - 1]);
                $name(a, i - 1, j, turned).wrapping_mul(3) ^ $name(a, i, j - 1, !is_odd).wrapping_add(1)
            }
        };
    }
    walks!(top_down:);
    walks!(swept: bottom_up);
    let a = &Random(3).letters(200, 26);
    let (value, runs) = counted(|| swept(a, 200, 200, true));
    assert_eq!((value, runs), (top_down(a, 200, 200, true), 2 * (201 * 61 - 30 * 31)));
}
