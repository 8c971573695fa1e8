//! The steps of each opening.

use Row::{Choose, ChooseOr, Declare, Place, PlaceAnother, Propose, ProposeDeclared, Select};
use Zone::{Anywhere, Outside, Within};

use super::{Opening, Proposal, Zone};
use crate::{Color, referee::Choice};

/// One step, and who takes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Row {
    /// The holder of the colour to move places a stone.
    Place(Zone),
    /// The seat that has just acted places a stone, whichever colour it is.
    PlaceAnother(Zone),
    /// The seat that has not just acted takes a colour.
    Choose,
    /// The same, but the last of these choices leads to these rows instead of the rest.
    ChooseOr(&'static [Choice], &'static [Row]),
    /// The seat that has just acted declares a number, up to this one.
    Declare(usize),
    /// The holder of the colour to move proposes this many points.
    Propose(usize),
    /// The same, with the number that was declared.
    ProposeDeclared,
    /// The other seat selects one of those points.
    Select,
}

const BLACK: Choice = Choice::Take(Color::Black);
const WHITE: Choice = Choice::Take(Color::White);
pub const COLORS: &[Choice] = &[BLACK, WHITE];

const SWAP2: &[Row] = &[
    Place(Anywhere),
    PlaceAnother(Anywhere),
    PlaceAnother(Anywhere),
    ChooseOr(
        &[BLACK, WHITE, Choice::TwoMore],
        &[PlaceAnother(Anywhere), PlaceAnother(Anywhere), Choose],
    ),
];

const SWAP: &[Row] = &[Place(Anywhere), PlaceAnother(Anywhere), PlaceAnother(Anywhere), Choose];

const PRO: &[Row] = &[Place(Within(0)), Place(Anywhere), Place(Outside(2))];

const RIF: &[Row] = &[
    Place(Within(0)),
    PlaceAnother(Within(1)),
    PlaceAnother(Within(2)),
    Choose,
    Place(Anywhere),
    Propose(2),
    Select,
];

const YAMAGUCHI: &[Row] = &[
    Place(Within(0)),
    PlaceAnother(Within(1)),
    PlaceAnother(Within(2)),
    Declare(Proposal::MAX),
    Choose,
    Place(Anywhere),
    ProposeDeclared,
    Select,
];

const SOOSYRV8: &[Row] = &[
    Place(Within(0)),
    PlaceAnother(Within(1)),
    PlaceAnother(Within(2)),
    Choose,
    Place(Anywhere),
    Declare(8),
    Choose,
    ProposeDeclared,
    Select,
];

const TARAGUCHI10: &[Row] = &[
    Place(Within(0)),
    Choose,
    Place(Within(1)),
    Choose,
    Place(Within(2)),
    Choose,
    Place(Within(3)),
    ChooseOr(&[BLACK, WHITE, Choice::Ten], &[Propose(10), Select]),
    Place(Within(4)),
    Choose,
];

pub const fn rows(opening: Opening) -> &'static [Row] {
    match opening {
        Opening::Free => &[],
        Opening::Swap2 => SWAP2,
        Opening::Swap => SWAP,
        Opening::Pro => PRO,
        Opening::Rif => RIF,
        Opening::Yamaguchi => YAMAGUCHI,
        Opening::Soosyrv8 => SOOSYRV8,
        Opening::Taraguchi10 => TARAGUCHI10,
    }
}
