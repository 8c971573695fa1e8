//! Plays a level against itself under an opening, and prints the scores by seat and by colour.
//!
//! ```sh
//! cargo run --release -p gomoku-engine --example balance -- taraguchi10 6 100
//! ```

use std::{collections::HashSet, env, error::Error};

use gomoku_engine::{Engine, Level, Limits};
use gomoku_rules::{
    Color, Position, Rule, Seat, Size, Timestamp,
    referee::{Action, Game, Opening, Terms},
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [opening, level, count] = &arguments[..] else {
        return Err("give an opening, a level and a number of games".into());
    };
    let opening: Opening = opening.parse()?;
    let level = Level::new(level.parse()?).ok_or("levels run from 1 to 8")?;

    let mut engine = Engine::new();
    let games = (0..count.parse()?).map(|seed| play(&mut engine, opening, level, seed));
    let games = games.collect::<Result<Vec<_>>>()?;

    let draws = games.iter().filter(|game| winner(game).is_none()).count();
    let starts: HashSet<_> = games.iter().map(|game| &game.position().moves()[..5]).collect();
    println!("{opening} at level {level}: {count} games, {draws} drawn");
    println!("Seat 1 scores {}", score(&games, |_| Seat::One));
    println!("Black scores {}", score(&games, |game| game.seat_of(Color::Black)));
    println!("The first five stones differ in {} games", starts.len());
    Ok(())
}

fn play(engine: &mut Engine, opening: Opening, level: Level, seed: u64) -> Result<Game> {
    let now = Timestamp::default();
    let rule = if opening.is_for_renju() { Rule::Renju } else { Rule::Standard };
    let mut game = Game::new(Position::new(rule, Size::default()), Terms::new(opening, None))?;
    game.begin(now);
    while game.outcome().is_none() {
        for play in engine.next_plays(&game, level.into(), seed, Limits::default()) {
            game.act(game.seat_to_act(), Action::Play(play), now)?;
        }
    }
    Ok(game)
}

fn winner(game: &Game) -> Option<Seat> {
    game.outcome()?.winner
}

/// The mean result of one `side` of each game, with its 95% interval. A draw is half a win.
#[expect(clippy::cast_precision_loss, reason = "the games are few")]
fn score(games: &[Game], side: impl Fn(&Game) -> Seat) -> String {
    let result = |game| winner(game).map_or(0.5, |seat| f64::from(seat == side(game)));
    let count = games.len() as f64;
    let mean = games.iter().map(result).sum::<f64>() / count;
    let variance = games.iter().map(|game| (result(game) - mean).powi(2)).sum::<f64>() / count;
    format!("{:.1}% ± {:.1}", 100.0 * mean, 196.0 * (variance / count).sqrt())
}
