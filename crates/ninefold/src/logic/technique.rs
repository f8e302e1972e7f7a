//! The names of the techniques, and sets of them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Rating, explainer};

macro_rules! techniques {
    ($($variant:ident $name:literal $title:literal,)*) => {
        /// A way to make progress without guessing. It displays as its name, such as `x-wing`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!($title, ".")] $variant,)*
        }

        impl Technique {
            /// Every technique: Sudoku Explainer's in their order, and then those that only players have.
            pub const ALL: &[Technique] = &[$(Technique::$variant),*];

            /// The name that the command line prints and takes.
            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// The name as a heading, such as `X-Wing`.
            pub const fn title(self) -> &'static str {
                [$($title),*][self as usize]
            }
        }
    };
}

techniques! {
    FullHouse "full-house" "Full house",
    HiddenSingle "hidden-single" "Hidden single",
    DirectPointing "direct-pointing" "Direct pointing",
    DirectHiddenPair "direct-hidden-pair" "Direct hidden pair",
    NakedSingle "naked-single" "Naked single",
    DirectHiddenTriple "direct-hidden-triple" "Direct hidden triple",
    Pointing "pointing" "Pointing",
    Claiming "claiming" "Claiming",
    NakedPair "naked-pair" "Naked pair",
    XWing "x-wing" "X-Wing",
    HiddenPair "hidden-pair" "Hidden pair",
    NakedTriple "naked-triple" "Naked triple",
    Swordfish "swordfish" "Swordfish",
    HiddenTriple "hidden-triple" "Hidden triple",
    XyWing "xy-wing" "XY-Wing",
    XyzWing "xyz-wing" "XYZ-Wing",
    UniqueRectangle "unique-rectangle" "Unique rectangle",
    UniqueLoop "unique-loop" "Unique loop",
    NakedQuad "naked-quad" "Naked quad",
    Jellyfish "jellyfish" "Jellyfish",
    HiddenQuad "hidden-quad" "Hidden quad",
    Bug "bug" "Bivalue universal grave",
    AlignedPair "aligned-pair" "Aligned pair exclusion",
    XCycle "x-cycle" "X-cycle",
    YCycle "y-cycle" "Y-cycle",
    TurbotFish "turbot-fish" "Turbot fish",
    XChain "x-chain" "X-chain",
    Cycle "cycle" "Cycle",
    ForcingChain "forcing-chain" "Forcing chain",
    AlignedTriple "aligned-triple" "Aligned triple exclusion",
    Nishio "nishio" "Nishio",
    CellForcingChains "cell-forcing-chains" "Cell forcing chains",
    RegionForcingChains "region-forcing-chains" "Region forcing chains",
    DynamicChains "dynamic-chains" "Dynamic forcing chains",
    DynamicChainsPlus "dynamic-chains-plus" "Dynamic forcing chains with patterns",
    NestedChains "nested-chains" "Nested forcing chains",
    BruteForce "brute-force" "Brute force",
    Skyscraper "skyscraper" "Skyscraper",
    TwoStringKite "two-string-kite" "Two-string kite",
    EmptyRectangle "empty-rectangle" "Empty rectangle",
    WWing "w-wing" "W-Wing",
    RemotePair "remote-pair" "Remote pair",
    FinnedXWing "finned-x-wing" "Finned X-Wing",
    FinnedSwordfish "finned-swordfish" "Finned swordfish",
    FinnedJellyfish "finned-jellyfish" "Finned jellyfish",
    SimpleColouring "simple-colouring" "Simple colouring",
    XyChain "xy-chain" "XY-chain",
    HiddenRectangle "hidden-rectangle" "Hidden rectangle",
    SueDeCoq "sue-de-coq" "Sue de Coq",
    AlsXz "als-xz" "ALS-XZ",
    AlsXyWing "als-xy-wing" "ALS-XY-Wing",
    Aic "aic" "Alternating inference chain",
    CageCombination "cage-combination" "Cage combination",
    Rule "rule" "What a rule allows",
    InniesAndOuties "innies-and-outies" "Innies and outies",
    NeededDigit "needed-digit" "Needed digit",
    Singles "singles" "Singles",
}

impl Technique {
    /// The lowest and the highest rating that one of its steps can have on Sudoku Explainer's scale.
    /// The range is empty if that program lacks the technique.
    pub const fn ratings(self) -> RangeInclusive<Rating> {
        explainer::LADDER.ratings(self)
    }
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

/// Other names that are in use, as [`Technique::from_str`] boils them down.
const SYNONYMS: [(&str, Technique); 30] = {
    use Technique::*;
    [
        ("lastdigit", FullHouse),
        ("solecandidate", NakedSingle),
        ("uniquecandidate", HiddenSingle),
        ("pointingpair", Pointing),
        ("pointingtriple", Pointing),
        ("boxlinereduction", Claiming),
        ("lockedpair", NakedPair),
        ("lockedtriple", NakedTriple),
        ("ywing", XyWing),
        ("ur", UniqueRectangle),
        ("bug+1", Bug),
        ("kite", TwoStringKite),
        ("2stringkite", TwoStringKite),
        ("sashimixwing", FinnedXWing),
        ("sashimiswordfish", FinnedSwordfish),
        ("sashimijellyfish", FinnedJellyfish),
        ("colouring", SimpleColouring),
        ("simplecolour", SimpleColouring),
        ("singleschain", SimpleColouring),
        ("hiddenuniquerectangle", HiddenRectangle),
        ("als", AlsXz),
        ("almostlockedset", AlsXz),
        ("niceloop", Aic),
        ("groupedaic", Aic),
        ("innie", InniesAndOuties),
        ("outie", InniesAndOuties),
        ("ruleof45", InniesAndOuties),
        ("45rule", InniesAndOuties),
        ("cagepointing", NeededDigit),
        ("forcingnet", ForcingChain),
    ]
};

/// Reads a name, a title or a common synonym, in any letter case, with or without its hyphens and spaces.
impl FromStr for Technique {
    type Err = UnknownTechnique;

    fn from_str(text: &str) -> Result<Technique, UnknownTechnique> {
        let letters = |text: &str| {
            let text = text.to_ascii_lowercase().replace(['-', '_', ' ', '/'], "");
            let text = text
                .replace("triplet", "triple")
                .replace("quadruple", "quad")
                .replace("color", "colour");
            text.strip_suffix('s').filter(|it| it.len() > 3).unwrap_or(&text).to_owned()
        };
        let wanted = letters(text);
        let is_named = |it: &Technique| [it.name(), it.title()].map(letters).contains(&wanted);
        let synonym = || SYNONYMS.iter().find(|it| it.0 == wanted).map(|it| it.1);
        Technique::ALL
            .iter()
            .copied()
            .find(is_named)
            .or_else(synonym)
            .ok_or_else(|| UnknownTechnique(text.into()))
    }
}

/// The words of a set: it grows with the list of techniques.
const WORDS: usize = Technique::ALL.len().div_ceil(64);

/// A set of techniques. It displays as their names, with spaces between.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TechniqueSet([u64; WORDS]);

impl TechniqueSet {
    /// Whether `technique` is in the set.
    pub const fn contains(self, technique: Technique) -> bool {
        self.0[technique as usize / 64] >> (technique as u32 % 64) & 1 != 0
    }

    /// Whether every technique of `other` is in the set.
    pub const fn contains_all(self, other: TechniqueSet) -> bool {
        let mut word = 0;
        while word < WORDS && other.0[word] & !self.0[word] == 0 {
            word += 1;
        }
        word == WORDS
    }

    /// Adds `technique`.
    pub const fn insert(&mut self, technique: Technique) {
        self.0[technique as usize / 64] |= 1 << (technique as u32 % 64);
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
