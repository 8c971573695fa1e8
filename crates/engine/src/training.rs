//! What a trainer needs to see of the evaluation. It follows the model, and is no stable interface.

use gomoku_rules::{Color, Point, Position, Rule};

use crate::{
    Engine, Limits, Score,
    board::Board,
    eval::{
        self, Accumulator,
        features::{FEATURE_TABLE, REACH},
        groups::groups_of,
        layout::{FEATURES, RECENT},
        recency::Bearings,
    },
    pattern::{Pattern, Shape, Tables, Threat},
    search::{Budget, find_vcf},
    square::Square,
};
pub use crate::{
    eval::{Model, layout},
    search::{Params, Tunable},
    solver::{ProofAttempt, positions_met},
};

/// How long [`InputReader::has_vcf`] looks.
const VCF_NODES: u64 = 512;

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

/// The moves that `engine`'s search would consider, each with its policy in score points. Some may
/// be forbidden.
#[must_use]
pub fn scored_moves(engine: &Engine, position: &Position) -> Vec<(Point, i32)> {
    let mut board = engine.strongest.board(position);
    let squares = board.viable_moves();
    let mut accumulator = Accumulator::new(board.model(), board.size());
    let mut moves = Vec::new();
    eval::score_moves(&board, &mut accumulator, &squares, &mut moves);
    moves.iter().map(|scored| (scored.square().point(), scored.policy())).collect()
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
    /// Its line in each direction, and then its region.
    pub groups: [u8; 5],
    /// The threat that the mover would make.
    pub threat: u8,
    /// From each of the last stones, the latest first.
    pub bearings: [u8; RECENT],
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
    stones: usize,
    /// By colour and code: how many more squares have it than on the empty board.
    counts: [Vec<i16>; 2],
}

impl InputReader {
    /// Starts from an empty board, to be scored with these `buckets` of `model`.
    #[must_use]
    pub fn new(empty: &Position, model: Option<&'static Model>, buckets: [usize; 2]) -> Self {
        let board = Board::with_buckets(empty, model.unwrap_or_else(Model::strongest), buckets);
        let counts = Color::ALL.map(|_| vec![0; Pattern::CODE_SPACE]);
        Self { board, buckets, stones: 0, counts }
    }

    /// Plays a legal move.
    pub fn play(&mut self, point: Point) {
        self.board.play(point.into());
        let effect = self.board.effect(self.stones);
        self.stones += 1;
        for (color, counts) in self.counts.iter_mut().enumerate() {
            counts[effect.covered[color].code()] -= 1;
            for change in effect.changes {
                counts[change.old.patterns[color].code()] -= 1;
                counts[change.new[color].code()] += 1;
            }
        }
    }

    /// Whether the search's leaves would find a win for the side to move.
    pub fn has_vcf(&mut self) -> bool {
        let mut budget = Budget::new(Limits::default().nodes(VCF_NODES));
        self.board.quick_win().is_some() || find_vcf(&mut self.board, &mut budget).is_some()
    }

    /// The policy that integer inference gives each of `moves`, in score points.
    pub fn policy(&self, moves: &[Point]) -> impl Iterator<Item = i32> {
        let mut accumulator = Accumulator::new(self.board.model(), self.board.size());
        moves.iter().map(move |&point| {
            let mut scored = Vec::new();
            let square = [point.into()].into_iter().collect();
            eval::score_moves(&self.board, &mut accumulator, &square, &mut scored);
            scored[0].policy()
        })
    }

    /// The static score that integer inference gives.
    #[must_use]
    pub fn score(&self) -> Score {
        Score(self.evaluate().score)
    }

    /// Its uncertainty, in score points.
    #[must_use]
    pub fn uncertainty(&self) -> i32 {
        self.evaluate().uncertainty
    }

    fn evaluate(&self) -> eval::Evaluation {
        eval::evaluate(&self.board, &mut Accumulator::new(self.board.model(), self.board.size()))
    }

    /// The inputs, unless the search never evaluates such a position.
    pub fn inputs(&mut self) -> Option<Inputs> {
        let board = &mut self.board;
        let colors = [board.turn(), !board.turn()];
        if board.quick_win().is_some() || board.has(colors[1], Threat::Five) {
            return None;
        }
        let near = board.candidates();
        let moves = board.viable_moves();
        let bearings = Bearings::new(board);
        let square_inputs = |square: Square| SquareInputs {
            point: square.point(),
            features: [0, 1, 2, 3]
                .map(|line| FEATURE_TABLE.of(board.lines().ray(square, line).window(0, REACH))),
            codes: colors.map(|color| board.cell(square).patterns[color.index()].code() as u16),
            groups: groups_of(square).map(|group| group as u8),
            threat: board.threat(square, colors[0]) as u8,
            bearings: bearings.of(square),
        };
        let others = near.iter().filter(|&square| !moves.contains(square));
        let mut squares = Vec::with_capacity(near.union(&moves).len());
        moves.iter().chain(others).for_each(|square| squares.push(square_inputs(square)));
        Some(Inputs {
            turn: colors[0],
            buckets: colors.map(|color| self.buckets[color.index()]),
            threats: eval::threat_set(board),
            counts: colors.map(|color| nonzero(&self.counts[color.index()])),
            moves: moves.len(),
            squares,
        })
    }
}

/// Each code whose count is not zero, and that count.
fn nonzero(counts: &[i16]) -> Vec<(u16, i16)> {
    const RUN: usize = 32;
    let mut found = Vec::with_capacity(RUN);
    // Few codes occur, and a run with none is quick to pass over.
    for (start, run) in (0..).step_by(RUN).zip(counts.as_chunks::<RUN>().0) {
        if run.iter().fold(0, |bits, count| bits | count) != 0 {
            found.extend((start..).zip(run.iter().copied()).filter(|&(_, count)| count != 0));
        }
    }
    found
}
