//! What a seat does with its turn.

use std::{fmt, str::FromStr, time::Duration};

use super::{Proposal, Seat, Timestamp};
use crate::{Color, Point, parse_points};

/// What a seat does with its turn.
///
/// As text it is `h8`, `pass`, a choice's name, `declare 3`, `propose g9 i10` or `select g9`. That
/// notation is stable, so it can be stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Play {
    /// Places the next stone.
    Stone(Point),
    /// Places none, in renju.
    Pass,
    /// Takes a colour, or another way through the opening.
    Choice(Choice),
    /// Says how many points black is to propose.
    Declare(usize),
    /// Names the candidates for the next stone. A single one is placed at once.
    Propose(Proposal),
    /// Places the next stone on one of the proposed points.
    Select(Point),
}

/// An answer to [`OpeningStep::Choose`](super::OpeningStep::Choose).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Take or keep this colour.
    Take(Color),
    /// In swap2, place two more stones and let the other seat choose.
    TwoMore,
    /// In Taraguchi-10, stay black and propose ten points.
    Ten,
}

/// A [`Play`] that was made and not undone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Who made it.
    pub seat: Seat,
    /// What it was.
    pub play: Play,
    /// When it was made.
    pub at: Timestamp,
    /// How long the seat took over it.
    pub took: Duration,
}

/// Text that is not a [`Play`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a point, a pass or a step of an opening")]
#[non_exhaustive]
pub struct ParsePlayError(String);

impl Play {
    /// The point that it puts a stone on, if any.
    #[must_use]
    pub fn stone(self) -> Option<Point> {
        match self {
            Self::Stone(point) | Self::Select(point) => Some(point),
            Self::Propose(points) if points.len() == 1 => Some(points[0]),
            Self::Pass | Self::Choice(_) | Self::Declare(_) | Self::Propose(_) => None,
        }
    }

    fn parse(text: &str) -> Option<Self> {
        if let Ok(point) = text.parse() {
            return Some(Self::Stone(point));
        }
        Some(match text.split_once(' ') {
            None if text == "pass" => Self::Pass,
            None => Self::Choice(Choice::ALL.iter().copied().find(|choice| choice.name() == text)?),
            Some(("declare", count)) => Self::Declare(count.parse().ok()?),
            Some(("propose", list)) => {
                Self::Propose(Proposal::new(&parse_points(list).ok()?).ok()?)
            }
            Some(("select", point)) => Self::Select(point.parse().ok()?),
            Some(_) => return None,
        })
    }
}

impl Choice {
    /// Every choice.
    pub const ALL: &[Self] =
        &[Self::Take(Color::Black), Self::Take(Color::White), Self::TwoMore, Self::Ten];

    /// `black`, `white`, `two_more` or `ten`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Take(Color::Black) => "black",
            Self::Take(Color::White) => "white",
            Self::TwoMore => "two_more",
            Self::Ten => "ten",
        }
    }
}

impl Step {
    /// A step as it was saved, to [restore](super::Game::restore) a game with.
    #[must_use]
    pub const fn new(seat: Seat, play: Play, at: Timestamp, took: Duration) -> Self {
        Self { seat, play, at, took }
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stone(point) => point.fmt(f),
            Self::Pass => f.write_str("pass"),
            Self::Choice(choice) => choice.fmt(f),
            Self::Declare(count) => write!(f, "declare {count}"),
            Self::Propose(points) => write!(f, "propose {points}"),
            Self::Select(point) => write!(f, "select {point}"),
        }
    }
}

impl FromStr for Play {
    type Err = ParsePlayError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text).ok_or_else(|| ParsePlayError(text.to_owned()))
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
