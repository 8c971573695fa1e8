//! One game between two players.

use std::time::{Duration, Instant};

use anyhow::Result;
use gomoku_rules::Position;

use super::player::{Allowance, Player};

/// A game this long is drawn, as in Gomocup's renju league.
const MAX_MOVES: usize = 200;

/// How a game went. The arrays are by player.
#[derive(Default)]
pub struct GameResult {
    /// The first player's half points.
    pub points: u8,
    pub moves: [u32; 2],
    pub time: [Duration; 2],
    pub longest_move: [Duration; 2],
    /// The illegal move or crash that ended the game.
    pub fault: Option<String>,
}

/// Plays on from `position`, with the player at index `next` to move.
pub fn play(
    players: [&Player; 2],
    mut position: Position,
    mut next: usize,
    allowances: [Allowance; 2],
    seed: u64,
) -> Result<GameResult> {
    let start = |player: usize| players[player].start(&position, allowances[player], seed);
    let mut movers = [start(0)?, start(1)?];
    let mut result = GameResult { points: 1, ..GameResult::default() };
    while position.verdict().is_none() && position.moves().len() < MAX_MOVES {
        let started = Instant::now();
        let moved = movers[next](&position).and_then(|point| Ok(position.play(point)?));
        let time = started.elapsed();
        result.time[next] += time;
        result.longest_move[next] = result.longest_move[next].max(time);
        result.moves[next] += 1;
        if let Err(fault) = moved {
            let fault =
                Some(format!("player {}: {fault:#}, after {:?}", next + 1, position.moves()));
            return Ok(GameResult { points: [0, 2][next], fault, ..result });
        }
        if position.winner().is_some() {
            result.points = [2, 0][next];
        }
        next = 1 - next;
    }
    Ok(result)
}
