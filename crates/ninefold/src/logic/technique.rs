//! The names of the techniques, and the ratings that each can have.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::Rating;

macro_rules! techniques {
    ($($variant:ident $name:literal $title:literal $lowest:literal $highest:literal,)*) => {
        /// A way to make progress without guessing. It displays as its name, such as `x-wing`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!($title, ".")] $variant,)*
        }

        impl Technique {
            /// Every technique, in the order in which they are tried.
            pub const ALL: &[Technique] = &[$(Technique::$variant),*];

            /// The name that the command line prints and takes.
            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// The name as a heading, such as `X-Wing`.
            pub const fn title(self) -> &'static str {
                [$($title),*][self as usize]
            }

            /// The lowest and the highest rating that one of its steps can have.
            pub const fn ratings(self) -> RangeInclusive<Rating> {
                let (lowest, highest) = [$(($lowest, $highest)),*][self as usize];
                Rating::from_tenths(lowest)..=Rating::from_tenths(highest)
            }
        }
    };
}

// A chain's highest rating is that of the longest proof that a grid has room for.
techniques! {
    FullHouse "full-house" "Full house" 10 10,
    HiddenSingle "hidden-single" "Hidden single" 12 15,
    DirectPointing "direct-pointing" "Direct pointing" 17 17,
    DirectHiddenPair "direct-hidden-pair" "Direct hidden pair" 20 20,
    NakedSingle "naked-single" "Naked single" 23 23,
    DirectHiddenTriple "direct-hidden-triple" "Direct hidden triple" 25 25,
    Pointing "pointing" "Pointing" 26 26,
    Claiming "claiming" "Claiming" 28 28,
    NakedPair "naked-pair" "Naked pair" 30 30,
    XWing "x-wing" "X-Wing" 32 32,
    HiddenPair "hidden-pair" "Hidden pair" 34 34,
    NakedTriple "naked-triple" "Naked triple" 36 36,
    Swordfish "swordfish" "Swordfish" 38 38,
    HiddenTriple "hidden-triple" "Hidden triple" 40 40,
    XyWing "xy-wing" "XY-Wing" 42 42,
    XyzWing "xyz-wing" "XYZ-Wing" 44 44,
    UniqueRectangle "unique-rectangle" "Unique rectangle" 45 48,
    UniqueLoop "unique-loop" "Unique loop" 46 53,
    NakedQuad "naked-quad" "Naked quad" 50 50,
    Jellyfish "jellyfish" "Jellyfish" 52 52,
    HiddenQuad "hidden-quad" "Hidden quad" 54 54,
    Bug "bug" "Bivalue universal grave" 56 62,
    AlignedPair "aligned-pair" "Aligned pair exclusion" 62 62,
    XCycle "x-cycle" "X-cycle" 65 76,
    YCycle "y-cycle" "Y-cycle" 65 76,
    TurbotFish "turbot-fish" "Turbot fish" 66 66,
    XChain "x-chain" "X-chain" 66 77,
    Cycle "cycle" "Cycle" 70 87,
    ForcingChain "forcing-chain" "Forcing chain" 70 87,
    AlignedTriple "aligned-triple" "Aligned triple exclusion" 75 75,
    Nishio "nishio" "Nishio" 75 86,
    CellForcingChains "cell-forcing-chains" "Cell forcing chains" 80 102,
    RegionForcingChains "region-forcing-chains" "Region forcing chains" 80 102,
    DynamicChains "dynamic-chains" "Dynamic forcing chains" 85 107,
    DynamicChainsPlus "dynamic-chains-plus" "Dynamic forcing chains with patterns" 90 112,
    NestedChains "nested-chains" "Nested forcing chains" 95 199,
    BruteForce "brute-force" "Brute force" 200 200,
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// This text names no technique.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a technique: choose from {all}", all = TechniqueSet::from_iter(Technique::ALL.iter().copied()))]
pub struct UnknownTechnique(String);

/// Reads a name or a title, in any letter case, with or without its hyphens and spaces.
impl FromStr for Technique {
    type Err = UnknownTechnique;

    fn from_str(text: &str) -> Result<Technique, UnknownTechnique> {
        let letters = |text: &str| {
            text.to_ascii_lowercase().replace(['-', '_', ' '], "").replace("triplet", "triple")
        };
        let wanted = letters(text);
        let is_named = |it: &Technique| [it.name(), it.title()].map(letters).contains(&wanted);
        Technique::ALL.iter().copied().find(is_named).ok_or_else(|| UnknownTechnique(text.into()))
    }
}

/// A set of techniques. It displays as their names, with spaces between.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TechniqueSet(u64);

impl TechniqueSet {
    /// Whether `technique` is in the set.
    pub const fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 != 0
    }

    /// Whether every technique of `other` is in the set.
    pub const fn contains_all(self, other: TechniqueSet) -> bool {
        other.0 & !self.0 == 0
    }

    /// Adds `technique`.
    pub const fn insert(&mut self, technique: Technique) {
        self.0 |= 1 << technique as u32;
    }

    /// The techniques, in the order in which they are tried.
    pub fn iter(self) -> impl Iterator<Item = Technique> + Clone {
        Technique::ALL.iter().copied().filter(move |&technique| self.contains(technique))
    }
}

impl FromIterator<Technique> for TechniqueSet {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> TechniqueSet {
        let mut set = TechniqueSet::default();
        techniques.into_iter().for_each(|technique| set.insert(technique));
        set
    }
}

impl fmt::Display for TechniqueSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(Technique::name).collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for TechniqueSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
