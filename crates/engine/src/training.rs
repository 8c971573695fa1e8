//! What a trainer needs to see of the evaluation. It follows the model, and is no stable interface.

use gomoku_rules::{Color, Point, Position, Rule};

use crate::{
    Score,
    board::Board,
    eval::{
        self, Accumulator,
        features::{FEATURE_TABLE, REACH},
        layout::{CODES, FEATURES},
    },
    pattern::{Shape, Tables, Threat},
    square::Square,
};
pub use crate::{
    eval::{Model, layout},
    search::{Params, Tunable},
    solver::{ProofAttempt, positions_met},
};

/// How many classes [`feature_class`] has.
pub const FEATURE_CLASSES: usize = Shape::ALL.len() * Shape::ALL.len();

/// The two colours' freestyle shapes in a feature, as one number. A feature with no stone has no class,
/// and its embedding stays zero.
#[must_use]
pub fn feature_class(feature: usize) -> Option<usize> {
    let [own, other] = Tables::of(Rule::Freestyle).shapes(FEATURE_TABLE.examples[feature]);
    (!FEATURE_TABLE.is_bare(feature))
        .then(|| usize::from(own) * Shape::ALL.len() + usize::from(other))
}

/// By feature: how the other colour sees the same line.
#[must_use]
pub fn opposite_features() -> Vec<u16> {
    (0..FEATURES).map(|feature| FEATURE_TABLE.opposite(feature)).collect()
}

/// An empty square near a stone.
#[derive(Debug, Clone, Copy)]
pub struct SquareInputs {
    /// Where it is.
    pub point: Point,
    /// Black's feature in each direction.
    pub features: [u16; 4],
    /// The mover's pattern code, and the waiter's.
    pub codes: [u16; 2],
}

/// Everything that the model reads in a position.
#[derive(Debug, Clone)]
pub struct Inputs {
    /// The colour to move.
    pub turn: Color,
    /// The mover's bucket, and the waiter's.
    pub buckets: [usize; 2],
    /// The threat set.
    pub threats: usize,
    /// For the mover and the waiter: how many more squares have each code than on an empty board.
    pub counts: [Vec<(u16, i16)>; 2],
    /// The moves that a search would consider, followed by the other squares near a stone.
    pub squares: Vec<SquareInputs>,
    /// How many of `squares` are moves.
    pub moves: usize,
}

/// Follows a game and reads the model's inputs along the way.
pub struct InputReader {
    board: Board,
    buckets: [usize; 2],
    empty_counts: [Vec<i16>; 2],
}

impl InputReader {
    /// Starts from an empty board, to be scored with these `buckets` of `model`.
    #[must_use]
    pub fn new(empty: &Position, model: Option<&'static Model>, buckets: [usize; 2]) -> Self {
        let board = Board::with_buckets(empty, model.unwrap_or_else(Model::strongest), buckets);
        Self { empty_counts: Color::ALL.map(|color| code_counts(&board, color)), board, buckets }
    }

    /// Plays a legal move.
    pub fn play(&mut self, point: Point) {
        self.board.play(point.into());
    }

    /// The static score that integer inference gives.
    #[must_use]
    pub fn score(&self) -> Score {
        Score(eval::evaluate(
            &self.board,
            &mut Accumulator::new(self.board.model(), self.board.size()),
        ))
    }

    /// The inputs, unless the search never evaluates such a position.
    pub fn inputs(&mut self) -> Option<Inputs> {
        let board = &mut self.board;
        let colors = [board.turn(), !board.turn()];
        if board.quick_win().is_some() || board.has(colors[1], Threat::Five) {
            return None;
        }
        let near = board.candidates();
        let moves = board.defences().unwrap_or(near);
        let square_inputs = |square: Square| SquareInputs {
            point: square.point(),
            features: [0, 1, 2, 3]
                .map(|line| FEATURE_TABLE.of(board.lines().ray(square, line).window(0, REACH))),
            codes: colors.map(|color| board.cell(square).patterns[color.index()].code() as u16),
        };
        let others = near.iter().filter(|&square| !moves.contains(square));
        let mut squares: Vec<_> = moves.iter().chain(others).map(square_inputs).collect();
        squares.shrink_to_fit();
        let changes = |color: Color| {
            let empty_counts = &self.empty_counts[color.index()];
            let mut changes = Vec::new();
            for (code, count) in code_counts(board, color).into_iter().enumerate() {
                if count != empty_counts[code] {
                    changes.push((code as u16, count - empty_counts[code]));
                }
            }
            changes
        };
        Some(Inputs {
            turn: colors[0],
            buckets: colors.map(|color| self.buckets[color.index()]),
            threats: eval::threat_set(board),
            counts: colors.map(changes),
            moves: moves.len(),
            squares,
        })
    }
}

fn code_counts(board: &Board, color: Color) -> Vec<i16> {
    let mut counts = vec![0; CODES];
    for square in board.vacant().iter() {
        counts[board.cell(square).patterns[color.index()].code()] += 1;
    }
    counts
}
