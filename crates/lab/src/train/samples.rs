//! Turns self-play games and the solver's proof samples into positions with targets.

use gomoku_engine::training::{InputReader, Inputs, layout};
use gomoku_rules::Position;

use super::sigmoid;
use crate::{game_log::GameLog, proof_sample::ProofSample};

/// How much of a value target comes from the rest of the game, and not from this move's search.
const TD_LAMBDA: f32 = 0.7;
/// Scores beyond this are forced results.
const FORCED: i32 = 20_000;
/// The cost of a proof, in positions, at which the guide's value is even.
const EVEN_COST: f32 = 300.0;

pub struct Sample {
    pub inputs: Inputs,
    /// The mover's expected result.
    pub value: f32,
    pub value_weight: f32,
    /// The index of the searched move among the squares, where it is worth imitating.
    pub best: Option<usize>,
}

pub fn from_game(game: &GameLog) -> Vec<Sample> {
    let mut targets = vec![0.0; game.turns.len()];
    let mut later: Option<f32> = None;
    for (turn, target) in game.turns.iter().zip(&mut targets).rev() {
        let searched = sigmoid(turn.score as f32 / 200.0);
        // What follows a random move says nothing about the position before it.
        *target = match later {
            Some(later) if turn.played == turn.best && turn.score.abs() < FORCED => {
                (1.0 - TD_LAMBDA) * searched + TD_LAMBDA * (1.0 - later)
            }
            _ => searched,
        };
        later = Some(*target);
    }

    let mut reader = InputReader::new(
        &Position::new(game.rule, game.size),
        None,
        layout::rule_buckets(game.rule),
    );
    game.opening.iter().for_each(|&point| reader.play(point));
    let mut samples = Vec::new();
    for (turn, value) in game.turns.iter().zip(targets) {
        // The search finds a VCF by itself, so a static score need only hold where there is none.
        if !reader.has_vcf()
            && let Some(inputs) = reader.inputs()
        {
            let moves = &inputs.squares[..inputs.moves];
            // In a lost position the search only plays for length.
            let best = if turn.score > -FORCED {
                moves.iter().position(|square| square.point == turn.best)
            } else {
                None
            };
            let value_weight = if turn.score.abs() < FORCED { 1.0 } else { 0.5 };
            samples.push(Sample { inputs, value, value_weight, best });
        }
        reader.play(turn.played);
    }
    samples
}

/// In log-odds, the attacker's value falls with the logarithm of the proof's cost.
pub fn from_proof(sample: &ProofSample) -> Option<Sample> {
    let roles = layout::role_buckets(sample.rule, sample.attacker);
    let mut reader = InputReader::new(&Position::new(sample.rule, sample.size), None, roles);
    sample.moves.iter().for_each(|&point| reader.play(point));
    let inputs = reader.inputs()?;
    let ease = sample.cost.map_or(0.0, |cost| EVEN_COST / (EVEN_COST + cost as f32));
    let value = if inputs.turn == sample.attacker { ease } else { 1.0 - ease };
    let best =
        inputs.squares[..inputs.moves].iter().position(|square| Some(square.point) == sample.best);
    Some(Sample { inputs, value, value_weight: 1.0, best })
}
