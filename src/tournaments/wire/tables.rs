//! The standings for a spreadsheet, and a cross table for a terminal or a wall.

use std::fmt::{self, Display, Formatter};

use gomoku_pairing::{Points, Standing};

use crate::{
    http::csv::Cell,
    tournaments::tournament::{Status, Tournament},
};

pub const CSV_HEADER: [&str; 6] =
    ["rank", "name", "points", "buchholz", "sonneborn_berger", "withdrawn"];

const LEGEND: &str =
    "Each round has the opponent's No, then f if the player was first or s if second, then
+ for a win, = for a draw, - for a loss or ? while it is on.";

pub fn csv_rows(tournament: &Tournament) -> Vec<[Cell; 6]> {
    let row = |standing: Standing| {
        [
            Cell::value(standing.rank),
            Cell::text(tournament.name_of(standing.player).as_str()),
            Cell::value(standing.points),
            Cell::value(standing.buchholz),
            Cell::value(standing.sonneborn_berger),
            Cell::value(tournament.entrants[standing.player].withdrawn),
        ]
    };
    tournament.standings().into_iter().map(row).collect()
}

/// A line for each entrant, with a column for each round. Names come last, as their width varies by script.
pub struct CrossTable<'a>(pub &'a Tournament);

impl Display for CrossTable<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(tournament) = self;
        let settings = tournament.settings();
        let played = tournament.rounds.len();
        match tournament.status() {
            Status::Open => writeln!(f, "{}: open for entries", settings.name)?,
            Status::Running => {
                writeln!(f, "{}: round {played} of {}", settings.name, settings.rounds)?;
            }
            Status::Finished => writeln!(f, "{}: final standings", settings.name)?,
        }
        write!(f, "\n No Rank")?;
        (1..=played).try_for_each(|round| write!(f, " {:>5}", format!("R{round}")))?;
        writeln!(f, " Points Buchholz      SB  Name")?;

        let standings = tournament.standings();
        let cells = self.cells(&standings);
        for (number, standing) in (1..).zip(&standings) {
            let Standing { player, rank, points, buchholz, sonneborn_berger, .. } = *standing;
            write!(f, "{number:>3} {rank:>4}")?;
            cells[player].iter().try_for_each(|cell| write!(f, " {cell:>5}"))?;
            let name = tournament.name_of(player);
            let note = if tournament.entrants[player].withdrawn { " (withdrawn)" } else { "" };
            writeln!(f, " {points:>6.1} {buchholz:>8.1} {sonneborn_berger:>7.2}  {name}{note}")?;
        }
        if played > 0 { writeln!(f, "\n{LEGEND}") } else { Ok(()) }
    }
}

impl CrossTable<'_> {
    /// By entrant, and then by round.
    fn cells(&self, standings: &[Standing]) -> Vec<Vec<String>> {
        let Self(tournament) = self;
        let mut numbers = vec![0; standings.len()];
        for (number, standing) in (1..).zip(standings) {
            numbers[standing.player] = number;
        }
        let mut cells = vec![vec![".".to_owned(); tournament.rounds.len()]; standings.len()];
        for (round, boards) in tournament.rounds.iter().enumerate() {
            for pairing in boards.iter().map(|board| board.pairing) {
                let [first_sign, second_sign] =
                    pairing.outcome.map_or(['?'; 2], |outcome| outcome.points().map(sign));
                let first = pairing.first;
                if let Some(second) = pairing.second {
                    cells[first][round] = format!("{}f{first_sign}", numbers[second]);
                    cells[second][round] = format!("{}s{second_sign}", numbers[first]);
                } else {
                    cells[first][round] = format!("bye{first_sign}");
                }
            }
        }
        cells
    }
}

const fn sign(scored: Points) -> char {
    match scored {
        Points::WIN => '+',
        Points::DRAW => '=',
        _ => '-',
    }
}
