//! Statistics and leaderboards as rows of CSV.

use actix_web::{HttpResponse, HttpResponseBuilder};

use super::Statistic;
use crate::{
    http::csv::{self, Cell},
    stats::{PlayerRecord, breakdown::Dimension, leaderboard::Leaderboard},
};

pub const PLAYER: [&str; 10] = [
    "name",
    "games",
    "wins",
    "losses",
    "draws",
    "rating",
    "deviation",
    "provisional",
    "best",
    "rank",
];

/// The counts and the rating are those of the leaderboard's rule and month.
pub fn player(record: &PlayerRecord, board: &Leaderboard) -> [Cell; PLAYER.len()] {
    let tally = record.month.unwrap_or_else(|| record.tally(board.scope()));
    let rating = record.ratings.get(&board.rated_rule());
    [
        Cell::text(record.player.identity.name.as_str()),
        Cell::value(tally.games),
        Cell::value(tally.wins),
        Cell::value(tally.losses),
        Cell::value(tally.draws()),
        rating.map_or(Cell::empty(), |rating| decimal(rating.current.value)),
        rating.map_or(Cell::empty(), |rating| decimal(rating.current.deviation)),
        rating.map_or(Cell::empty(), |rating| Cell::value(rating.current.is_provisional())),
        rating.map_or(Cell::empty(), |rating| decimal(rating.best)),
        rating.and_then(|rating| rating.rank).map_or(Cell::empty(), Cell::value),
    ]
}

pub fn statistics(
    response: HttpResponseBuilder,
    by: Dimension,
    items: &[Statistic],
) -> HttpResponse {
    if by != Dimension::OpeningName {
        let header = ["key", "games", "wins", "losses", "draws", "mean_plies"];
        return csv::respond(response, header, items.iter().map(statistic));
    }
    let header = ["key", "games", "wins", "losses", "draws", "mean_plies", "name"];
    let with_name = |item: &Statistic| {
        let [key, games, wins, losses, draws, mean_plies] = statistic(item);
        [key, games, wins, losses, draws, mean_plies, item.name.map_or(Cell::empty(), Cell::value)]
    };
    csv::respond(response, header, items.iter().map(with_name))
}

fn statistic(item: &Statistic) -> [Cell; 6] {
    [
        Cell::text(&item.key),
        Cell::value(item.games),
        Cell::value(item.wins),
        Cell::value(item.losses),
        Cell::value(item.draws),
        decimal(item.mean_plies),
    ]
}

fn decimal(number: f64) -> Cell {
    Cell::value(format_args!("{number:.2}"))
}
