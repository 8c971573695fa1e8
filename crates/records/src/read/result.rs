//! The many ways in which files state a result.

use gomoku_rules::{Color, Seat};

use crate::Termination;

/// A result that a file states.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    Won(Color, Option<Termination>),
    Drawn,
    /// Somebody won, and the file does not tell which colour.
    SomebodyWon,
    /// Words that are not understood, or that contradict each other.
    Unclear,
}

/// A result by seats.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Score {
    Won(Seat),
    Drawn,
    Unfinished,
}

impl Score {
    pub fn parse(word: &str) -> Option<Self> {
        match word {
            "1-0" | "1:0" => Some(Self::Won(Seat::One)),
            "0-1" | "0:1" => Some(Self::Won(Seat::Two)),
            "1/2-1/2" | "½-½" | "0.5-0.5" => Some(Self::Drawn),
            "*" => Some(Self::Unfinished),
            _ => None,
        }
    }

    /// What it says of the colours, given the seat that played black.
    pub fn claim(self, black: Option<Seat>) -> Option<Claim> {
        match (self, black) {
            (Self::Unfinished, _) => None,
            (Self::Drawn, _) => Some(Claim::Drawn),
            (Self::Won(_), None) => Some(Claim::SomebodyWon),
            (Self::Won(seat), Some(black)) => {
                let winner = if seat == black { Color::Black } else { Color::White };
                Some(Claim::Won(winner, None))
            }
        }
    }
}

/// Whether `word`, in lower case, means a draw.
pub fn is_draw(word: &str) -> bool {
    matches!(word, "draw" | "drawn" | "jigo" | "tie" | "和" | "和棋" | "平局" | "満局" | "引き分け")
}

/// The way to lose that `word`, in lower case, stands for.
pub fn termination(word: &str) -> Option<Termination> {
    match word {
        "r" | "res" | "resign" | "resigns" | "resigned" | "resignation" => {
            Some(Termination::Resignation)
        }
        "t" | "time" | "timeout" => Some(Termination::Time),
        "f" | "forfeit" | "foul" | "forbidden" => Some(Termination::Forfeit),
        _ => None,
    }
}
