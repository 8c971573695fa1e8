use gomoku_rules::{Color, Point, Position, Rule, Setup, Start};

use crate::{
    OutOfNodes, PuzzleId,
    search::{Board, Search, grid},
};

/// How the solver must win.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Victory by continuous fours: each stone before the five makes a four.
    Vcf,
    /// Any forced win, by fours, threes or quiet moves.
    Vct,
}

impl Goal {
    /// Both goals.
    pub const ALL: [Self; 2] = [Self::Vcf, Self::Vct];

    /// The goal's name, in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Vcf => "vcf",
            Self::Vct => "vct",
        }
    }
}

/// A position in which the side to move meets a goal in so many moves, and in no fewer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) id: PuzzleId,
    /// Its stones are in order, and it is a valid start.
    pub(crate) start: Start,
    pub(crate) goal: Goal,
    pub(crate) moves: u8,
    pub(crate) rating: u16,
}

impl Puzzle {
    /// The rules that puzzles are made for.
    pub const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];

    /// The puzzle in `position`, if the side to move meets `goal` within `max_moves` stones. Its rating is 0.
    ///
    /// # Errors
    /// If that is not decided within `max_nodes`.
    ///
    /// # Panics
    /// If the rule is not one of [`RULES`](Self::RULES), or the board is larger than 15 by 15.
    pub fn find(
        position: &Position,
        goal: Goal,
        max_moves: u8,
        max_nodes: u64,
    ) -> Result<Option<Self>, OutOfNodes> {
        assert!(Self::RULES.contains(&position.rule()), "{} has no puzzles", position.rule());
        assert!(position.size().get() <= grid::SIDE, "size {} has no puzzles", position.size());
        if position.verdict().is_some() {
            return Ok(None);
        }
        let board = Board::new(position);
        let mut search = Search::new(position, max_nodes);
        for moves in 1..=max_moves {
            if search.attack(&board, goal, moves)?.is_some() {
                let start = start_at(position);
                return Ok(Some(Self { id: position.into(), start, goal, moves, rating: 0 }));
            }
        }
        Ok(None)
    }

    /// This puzzle with another rating.
    #[must_use]
    pub fn with_rating(self, rating: u16) -> Self {
        Self { rating, ..self }
    }

    /// Its id, which follows from its stones.
    #[must_use]
    pub const fn id(&self) -> PuzzleId {
        self.id
    }

    /// The rule, the stones and the side to move.
    #[must_use]
    pub const fn start(&self) -> &Start {
        &self.start
    }

    /// The position before the solver's first move.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "every way to make a puzzle checks its start")]
    pub fn position(&self) -> Position {
        Position::from_start(self.start.clone()).expect("a puzzle's start is valid")
    }

    /// How the solver must win.
    #[must_use]
    pub const fn goal(&self) -> Goal {
        self.goal
    }

    /// How many stones the solver has, the five included.
    #[must_use]
    pub const fn moves(&self) -> u8 {
        self.moves
    }

    /// How hard it is, on the scale of the engine's levels.
    #[must_use]
    pub const fn rating(&self) -> u16 {
        self.rating
    }
}

fn start_at(position: &Position) -> Start {
    let stones = |color: Color| -> Vec<Point> {
        let own = position.board().stones().filter(|&(_, stone)| stone == color);
        own.map(|(point, _)| point).collect()
    };
    Start {
        rule: position.rule(),
        size: position.size(),
        first: position.turn(),
        setup: Setup { black: stones(Color::Black), white: stones(Color::White) },
    }
}
