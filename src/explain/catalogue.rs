//! The techniques by name.

macro_rules! techniques {
    ($($variant:ident $name:literal ($costs:expr) $idea:literal)*) => {
        /// A kind of step.
        #[derive(
            Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
        )]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = $idea] #[serde(rename = $name)] $variant,)*
        }

        impl Technique {
            /// Roughly from the easiest up.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Such as `hidden-single`.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            /// What a step of this kind can cost.
            pub fn costs(self) -> std::ops::RangeInclusive<u32> {
                [$($costs,)*][self as usize].clone()
            }

            /// What to look for, without giving the step away.
            pub fn idea(self) -> &'static str {
                [$($idea,)*][self as usize]
            }
        }
    };
}

techniques! {
    HiddenSingle "hidden-single" (1..=1) "a digit that has only one place left"
    NakedSingle "naked-single" (1..=1) "a cell that has only one digit left"
    InequalityChain "inequality-chain" (2..=2) "how low and how high cells in order can go"
    CageCombinations "cage-combinations" (2..=5) "the sets of digits that can make a total"
    Clue "clue" (1..=6) "what one clue allows"
    BoxShape "box-shape" (2..=2) "where a box that is not shown can lie, and what it holds"
    RegionShape "region-shape" (1..=4) "how far a region that is not shown must grow, and where it must stop"
    LineCourse "line-course" (1..=2) "the ways into and out of one cell of a line"
    DeadEnd "dead-end" (1..=1) "a cell that a line could enter and not leave"
    EarlyLoop "early-loop" (2..=2) "a step that would close a loop too soon"
    Cut "cut" (2..=2) "the only way by which parts of a line or an area can meet"
    Pointing "pointing" (3..=3) "a digit whose places all see the same other cells"
    BoxLine "box-line" (3..=3) "a digit whose places in a line all lie in one box"
    NakedPair "naked-pair" (3..=3) "two cells that have only two digits between them"
    HiddenPair "hidden-pair" (4..=4) "two digits that have only two places between them"
    InniesOuties "innies-outies" (3..=6) "the total of whole houses, set against the sums in them"
    NakedTriple "naked-triple" (5..=5) "three cells that have only three digits between them"
    HiddenTriple "hidden-triple" (5..=5) "three digits that have only three places between them"
    NakedQuad "naked-quad" (6..=6) "four cells that have only four digits between them"
    HiddenQuad "hidden-quad" (6..=6) "four digits that have only four places between them"
    DigitClasses "digit-classes" (2..=6) "classes of digits, such as low and high, and how many of each a house has"
    SumBounds "sum-bounds" (7..=7) "the least and the most that several sums can make together"
    CluePointing "clue-pointing" (6..=6) "a digit whose every place, through a clue, rules out the same thing"
    EqualCells "equal-cells" (8..=8) "cells that must hold the same digit"
    ClueCombinations "clue-combinations" (8..=11) "the ways to fill a clue that leave enough for the houses and clues beside it"
    XWing "x-wing" (7..=7) "a digit that two lines keep to the same two crossing lines"
    Swordfish "swordfish" (8..=8) "a digit that three lines keep to the same three crossing lines"
    Skyscraper "skyscraper" (7..=7) "two parallel lines with two places each for a digit, and one end in common"
    Kite "kite" (7..=7) "a row and a column with two places each for a digit, which meet in a box"
    TurbotFish "turbot-fish" (7..=7) "two houses with two places each for a digit, and two ends that see each other"
    XyWing "xy-wing" (8..=8) "a cell with two digits, each of which forces the same third nearby"
    FinnedXWing "finned-x-wing" (8..=8) "an X-wing but for spare places, which all see the cells that it would clear"
    EmptyRectangle "empty-rectangle" (8..=8) "a box that keeps a digit to one row and one column"
    XyzWing "xyz-wing" (8..=8) "a cell with three digits, and two that see it with two of those each"
    WWing "w-wing" (9..=9) "two cells with the same two digits, which cannot both take one of them"
    Jellyfish "jellyfish" (9..=9) "a digit that four lines keep to the same four crossing lines"
    FinnedSwordfish "finned-swordfish" (10..=10) "a swordfish but for spare places, which all see the cells that it would clear"
    Colouring "colouring" (9..=9) "a digit's places in two colours, of which just one is right"
    XChain "x-chain" (10..=11) "a chain of houses that each have two places for one digit"
    WxyzWing "wxyz-wing" (9..=9) "three cells with four digits, and a cell with two of those"
    AlsWing "als-wing" (11..=11) "cells with one digit to spare, and a cell with two of their digits"
    XyChain "xy-chain" (12..=16) "a chain of cells with two digits each"
    AlternatingChain "alternating-chain" (12..=16) "a chain of either-or links, one of whose ends must hold"
    ForcingChains "forcing-chains" (17..=19) "a few cases, each of which leads by a chain to the same end"
    Contradiction "contradiction" (20..=u32::MAX) "suppose a digit, and follow it until something breaks"
}
