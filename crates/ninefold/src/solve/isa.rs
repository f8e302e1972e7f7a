//! Choosing the instruction set at run time.

use std::fmt;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

/// A set of vector instructions that this CPU has.
#[derive(Clone, Copy)]
pub struct InstructionSet {
    name: &'static str,
    level: Level,
}

/// `NINEFOLD_SIMD` holds something that is not the name of an instruction set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("NINEFOLD_SIMD is {0:?}, which is not one of {names}", names = NAMES.join(", "))]
pub struct UnknownInstructionSet(String);

/// From the widest down, so that a cap admits its own name and those after it.
const NAMES: [&str; 7] = ["avx512", "avx2", "neon", "simd128", "sse4.2", "sse2", "scalar"];

impl InstructionSet {
    /// Every instruction set that this CPU has, the fastest first. The last is `scalar`, except
    /// in WebAssembly, which has only the one that it was built for.
    pub fn available() -> Vec<InstructionSet> {
        let best = Level::new();
        let levels = [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx512", best.as_avx512().map(Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx2", best.as_avx2().map(Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse4.2", best.as_sse4_2().map(Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse2", best.as_sse2().map(Simd::level)),
            #[cfg(target_arch = "aarch64")]
            ("neon", best.as_neon().map(Simd::level)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", best.as_wasm_simd128().map(Simd::level)),
            #[cfg(not(target_arch = "wasm32"))]
            ("scalar", Some(if best.is_fallback() { best } else { Level::fallback() })),
            #[cfg(target_arch = "wasm32")]
            ("scalar", best.is_fallback().then_some(best)),
        ];
        levels
            .into_iter()
            .filter_map(|(name, level)| Some(InstructionSet { name, level: level? }))
            .collect()
    }

    /// The fastest instruction set that the `NINEFOLD_SIMD` environment variable allows.
    pub fn from_env() -> Result<InstructionSet, UnknownInstructionSet> {
        let cap = std::env::var_os("NINEFOLD_SIMD").unwrap_or_default();
        let cap = cap.to_string_lossy();
        let allowed = match NAMES.iter().position(|name| name.eq_ignore_ascii_case(&cap)) {
            Some(index) => &NAMES[index..],
            None if cap.is_empty() => &NAMES,
            None => &[][..],
        };
        let best = Self::available().into_iter().find(|isa| allowed.contains(&isa.name));
        best.ok_or_else(|| UnknownInstructionSet(cap.into_owned()))
    }

    /// The one that solvers use unless told otherwise: that of [`InstructionSet::from_env`] at
    /// first use, or the fastest if the variable makes no sense.
    #[inline]
    pub fn current() -> InstructionSet {
        static CURRENT: LazyLock<InstructionSet> = LazyLock::new(|| {
            InstructionSet::from_env().unwrap_or_else(|_| InstructionSet::available()[0])
        });
        *CURRENT
    }

    /// The name, as `NINEFOLD_SIMD` takes it.
    pub fn name(self) -> &'static str {
        self.name
    }

    #[inline]
    pub(crate) fn level(self) -> Level {
        self.level
    }

    /// The bits in a vector.
    #[inline]
    pub(crate) fn lanes(self) -> usize {
        fn bits<S: Simd>(_: S) -> usize {
            8 * size_of::<S::u8s>()
        }
        dispatch!(self.level, simd => bits(simd))
    }
}

impl PartialEq for InstructionSet {
    fn eq(&self, other: &InstructionSet) -> bool {
        self.name == other.name
    }
}

impl Eq for InstructionSet {}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
