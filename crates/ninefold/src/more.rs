//! Room for a struct to grow.

/// The type of a field that stands for those to come. No other crate can name it, so callers end a
/// literal with `..Default::default()`, which `#[non_exhaustive]` would forbid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct More;
