//! The random numbers behind `Map: random, seed N`.
//!
//! A muster text must give the same map in every version, so only ChaCha8's output comes from `rand`. The seed
//! expansion and the range sampling, which `rand` may change in a release, are fixed here.

use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

/// A ChaCha8 stream whose key is the first eight outputs of PCG32 (XSH-RR) started from `seed`.
pub(super) fn create_stream(seed: u32) -> impl FnMut() -> u32 {
    const MULTIPLIER: u64 = 0x5851_f42d_4c95_7f2d;
    const INCREMENT: u64 = 0xa176_54e4_6fbe_17f3;
    let mut state = u64::from(seed);
    let mut key = [0; 32];
    for chunk in key.as_chunks_mut::<4>().0 {
        state = state.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
        *chunk = (((state ^ state >> 18) >> 27) as u32).rotate_right((state >> 59) as u32).to_le_bytes();
    }
    let mut generator = ChaCha8Rng::from_seed(key);
    move || generator.next_u32()
}

/// A number in `minimum..=maximum`, by Canon's method: a word is a fraction of the range, and a second word extends
/// that fraction only when it could carry into the result.
pub(super) fn sample_range(next_word: &mut impl FnMut() -> u32, minimum: i32, maximum: i32) -> i32 {
    let count = u64::from(maximum.abs_diff(minimum)) + 1;
    let mut scaled = u64::from(next_word()) * count;
    if scaled % (1 << 32) + count > 1 << 32 {
        scaled += (u64::from(next_word()) * count) >> 32;
    }
    minimum + (scaled >> 32) as i32
}

#[cfg(test)]
mod tests {
    use super::sample_range;

    /// Samples `0..=100`, and returns the result and the number of `words` left unread.
    fn sample(words: &[u32]) -> (i32, usize) {
        let mut words = words.iter().copied();
        (sample_range(&mut || words.next().unwrap(), 0, 100), words.len())
    }

    #[test]
    fn a_second_word_is_read_only_at_the_boundary_between_two_results() {
        let boundary = u32::MAX / 101;
        assert_eq!(sample(&[0, 0]), (0, 1));
        assert_eq!(sample(&[boundary - 1, u32::MAX]), (0, 1));
        assert_eq!(sample(&[boundary, 0]), (0, 0));
        assert_eq!(sample(&[boundary, u32::MAX]), (1, 0));
        assert_eq!(sample(&[u32::MAX, 0]), (100, 1));
    }
}
