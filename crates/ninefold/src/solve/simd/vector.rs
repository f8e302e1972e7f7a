//! The few vector operations that the kernels need beyond those of `fearless_simd`.
//!
//! This is the only file that knows one instruction set from another. Each test of the level is
//! a constant once the kernel is compiled for that level.
//!
//! Whatever a kernel calls must be inlined into the function that enables the CPU's features, or
//! each vector operation becomes a call. Hence `#[inline(always)]` throughout, and [`unroll!`] in
//! place of `array::from_fn`, which promises no such thing. Debug builds are exempt: they give
//! every temporary its own place on the stack, and a wholly inlined kernel would overflow it.

use fearless_simd::prelude::*;

/// The array of `$body` for each `$i` below the given number, written out.
macro_rules! unroll {
    (3, |$i:pat_param| $body:expr) => { unroll!([0 1 2], $i, $body) };
    (4, |$i:pat_param| $body:expr) => { unroll!([0 1 2 3], $i, $body) };
    (8, |$i:pat_param| $body:expr) => { unroll!([0 1 2 3 4 5 6 7], $i, $body) };
    (9, |$i:pat_param| $body:expr) => { unroll!([0 1 2 3 4 5 6 7 8], $i, $body) };
    (16, |$i:pat_param| $body:expr) => { unroll!([0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15], $i, $body) };
    ([$($n:literal)*], $i:pat_param, $body:expr) => { [$({ let $i: usize = $n; $body }),*] };
}
pub(crate) use unroll;

/// Bitwise functions of three vectors. AVX-512 does each in one instruction, which the compiler
/// does not find by itself.
pub(crate) trait Logic<S: Simd>: SimdInt<S> {
    /// The bits that are set in at least two of the three.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn majority(self, b: Self, c: Self) -> Self {
        ternary::<0xe8, S, Self>(self, b, c).unwrap_or(self & b | c & (self | b))
    }

    /// The bits of `set` where `self` is set, and those of `clear` elsewhere.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pick(self, set: Self, clear: Self) -> Self {
        ternary::<0xca, S, Self>(self, set, clear).unwrap_or(clear ^ (self & (set ^ clear)))
    }
}

impl<S: Simd, V: SimdInt<S>> Logic<S> for V {}

/// Whether the CPU can shuffle bytes by a table. Without that, `swizzle_dyn` is a loop over bytes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn shuffles_bytes<S: Simd>(simd: S) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return simd.level().as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    !simd.level().is_fallback()
}

/// The function with truth table `TABLE`, where the CPU has an instruction for it.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn ternary<const TABLE: i32, S: Simd, V: SimdInt<S>>(a: V, b: V, c: V) -> Option<V> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = a.token().level().as_avx512()
        && size_of::<V>() == 64
    {
        let [x, y, z] = unroll!(3, |i| recast([a, b, c][i], avx512));
        return Some(recast(x86::ternary::<TABLE>(avx512, x, y, z), a.token()));
    }
    None
}

/// Interleaves the bytes of `a` and `b` within each 16-byte block: first the low halves, then the
/// high. The portable `interleave` crosses blocks, which costs twice as much on AVX2.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn interleave_in_blocks<S: Simd>(a: S::u8s, b: S::u8s) -> [S::u8s; 2] {
    #[cfg(target_arch = "x86_64")]
    {
        let simd = a.token();
        if let Some(avx512) = simd.level().as_avx512() {
            let [low, high] = x86::unpack_512(avx512, recast(a, avx512), recast(b, avx512));
            return [recast(low, simd), recast(high, simd)];
        }
        if let Some(avx2) = simd.level().as_avx2() {
            let [low, high] = x86::unpack_256(avx2, recast(a, avx2), recast(b, avx2));
            return [recast(low, simd), recast(high, simd)];
        }
    }
    a.interleave(b).into()
}

/// Swaps the odd 16-byte blocks of `a` with the even ones of `b`. A vector of one block has no pair.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn swap_blocks<S: Simd>(a: S::u8s, b: S::u8s) -> [S::u8s; 2] {
    #[cfg(target_arch = "x86_64")]
    {
        let simd = a.token();
        if let Some(avx512) = simd.level().as_avx512() {
            let [even, odd] = x86::swap_512(avx512, recast(a, avx512), recast(b, avx512));
            return [recast(even, simd), recast(odd, simd)];
        }
        if let Some(avx2) = simd.level().as_avx2() {
            let [even, odd] = x86::swap_256(avx2, recast(a, avx2), recast(b, avx2));
            return [recast(even, simd), recast(odd, simd)];
        }
    }
    [a, b]
}

/// The same bytes as a vector of the same size that the type system cannot tell is the same.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn recast<S: Simd, T: Simd, From: SimdBase<S>, To: SimdBase<T>>(
    vector: From,
    simd: T,
) -> To {
    To::from_bytes(To::ByteVector::from_slice(simd, vector.to_bytes().as_slice()))
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx2, Avx512, kernel, u8x32, u8x64};

    type Zmm = u8x64<Avx512>;
    type Ymm = u8x32<Avx2>;

    kernel!(
        #[cfg_attr(not(debug_assertions), inline(always))]
        pub(super) fn ternary<const TABLE: i32>(simd: Avx512, a: Zmm, b: Zmm, c: Zmm) -> Zmm {
            _mm512_ternarylogic_epi64::<TABLE>(a.into(), b.into(), c.into()).simd_into(simd)
        }
    );

    kernel!(
        #[cfg_attr(not(debug_assertions), inline(always))]
        pub(super) fn unpack_512(simd: Avx512, a: Zmm, b: Zmm) -> [Zmm; 2] {
            let (a, b) = (a.into(), b.into());
            [_mm512_unpacklo_epi8(a, b).simd_into(simd), _mm512_unpackhi_epi8(a, b).simd_into(simd)]
        }
    );

    kernel!(
        #[cfg_attr(not(debug_assertions), inline(always))]
        pub(super) fn swap_512(simd: Avx512, a: Zmm, b: Zmm) -> [Zmm; 2] {
            let (a, b) = (a.into(), b.into());
            let even = _mm512_mask_shuffle_i64x2::<0b10_10_00_00>(a, 0b1100_1100, b, b);
            let odd = _mm512_mask_shuffle_i64x2::<0b11_11_01_01>(b, 0b0011_0011, a, a);
            [even.simd_into(simd), odd.simd_into(simd)]
        }
    );

    kernel!(
        #[cfg_attr(not(debug_assertions), inline(always))]
        pub(super) fn swap_256(simd: Avx2, a: Ymm, b: Ymm) -> [Ymm; 2] {
            let (a, b) = (a.into(), b.into());
            let even = _mm256_permute2x128_si256::<0x20>(a, b);
            [even.simd_into(simd), _mm256_permute2x128_si256::<0x31>(a, b).simd_into(simd)]
        }
    );

    kernel!(
        #[cfg_attr(not(debug_assertions), inline(always))]
        pub(super) fn unpack_256(simd: Avx2, a: Ymm, b: Ymm) -> [Ymm; 2] {
            let (a, b) = (a.into(), b.into());
            [_mm256_unpacklo_epi8(a, b).simd_into(simd), _mm256_unpackhi_epi8(a, b).simd_into(simd)]
        }
    );
}
