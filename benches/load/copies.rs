//! Multiplies the stored games in SQL, as playing a million through the API would take hours.

use std::ops::Range;

use anyhow::Result;
use indicatif::ProgressIterator;

use crate::{database::Database, service::Installation};

/// Each table that is copied, with the rows to copy. A name without `~0` is not copied, so that
/// player is in every copy of their games. A game with no such name is not copied either.
const TABLES: [(&str, &str); 8] = [
    ("players", "key LIKE '%~0%'"),
    ("tallies", "player IN (SELECT id FROM original_players)"),
    ("ratings", "player IN (SELECT id FROM original_players)"),
    ("rivalries", "EXISTS (SELECT 1 FROM original_players WHERE id IN (player, opponent))"),
    ("games", "EXISTS (SELECT 1 FROM original_players AS p WHERE p.id IN (player_1, player_2))"),
    ("listings", "game IN (SELECT seq FROM original_games)"),
    ("results", "game IN (SELECT seq FROM original_games)"),
    ("rating_changes", "game IN (SELECT id FROM original_games)"),
];
/// How far apart the copies are numbered, which leaves room for the games played between them.
const SEQ_STRIDE: usize = 1_000_000;
const COPIES_AT_ONCE: usize = 10;
const RECOUNT_BANDS: &str = "BEGIN; DELETE FROM rating_bands;
    WITH widths (width) AS (VALUES (1), (16), (256))
    INSERT INTO rating_bands
    SELECT rule, width, band / width, count(*) FROM ratings, widths WHERE band IS NOT NULL GROUP BY 1, 2, 3;
    COMMIT";

/// Holds the original rows in temporary tables, so that no copy has to search for them.
pub struct Copier {
    database: Database,
    /// Each table's name and columns.
    tables: Vec<(&'static str, Vec<String>)>,
}

impl Copier {
    /// Takes what the database holds now as the originals.
    pub async fn new(installation: &Installation) -> Result<Self> {
        let mut database = Database::open(installation).await?;
        // The copies are sound by construction, so their foreign keys are not checked. On
        // PostgreSQL, that takes a superuser.
        let unchecked = match database {
            Database::Sqlite(_) => {
                "PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF;
                 PRAGMA cache_size = -500000; PRAGMA temp_store = MEMORY"
            }
            Database::Postgres(_) => {
                "SET session_replication_role = replica; SET synchronous_commit = off"
            }
        };
        database.run(unchecked.into()).await?;

        let mut tables = Vec::new();
        for (table, rows) in TABLES {
            let original = format!("original_{table}");
            let keep =
                format!("CREATE TEMP TABLE {original} AS SELECT * FROM {table} WHERE {rows}");
            database.run(keep).await?;
            if database.count(&original).await? > 0 {
                tables.push((table, database.columns(table).await?));
            }
        }
        Ok(Self { database, tables })
    }

    /// Adds the copies with these numbers. The originals are number 0.
    pub async fn add(&mut self, copies: Range<usize>) -> Result<()> {
        for batch in copies.collect::<Vec<_>>().chunks(COPIES_AT_ONCE).progress() {
            let inserts: String = batch.iter().flat_map(|&copy| self.inserts(copy)).collect();
            self.database.run(format!("BEGIN; {inserts} COMMIT")).await?;
        }
        self.database.run(RECOUNT_BANDS.into()).await?;
        self.database.settle().await
    }

    fn inserts(&self, copy: usize) -> impl Iterator<Item = String> {
        self.tables.iter().map(move |(table, columns)| {
            let values: Vec<_> =
                columns.iter().map(|column| copied_value(table, column, copy)).collect();
            format!("INSERT INTO {table} SELECT {} FROM original_{table};", values.join(", "))
        })
    }
}

/// SQL for a column's value in a copy: new names, ids, numbers and ratings, and everything else as it is.
fn copied_value(table: &str, column: &str, copy: usize) -> String {
    let game_id = |column| format!("substr({column}, 1, 24) || '{copy:08}'");
    // Equal ratings would make ranks cheaper than they are. A band is a quarter of a point.
    let bands = format!("({} - 500)", copy * 617 % 1000);
    match (table, column) {
        ("ratings", "rating" | "best") => format!("{column} + {bands} / 4.0"),
        ("ratings", "band") => format!("band + {bands}"),
        // Players' ids are random, and so lie far enough apart.
        ("players", "id")
        | (_, "player" | "opponent" | "owner" | "player_1" | "player_2" | "created_by") => format!(
            "{column} + CASE WHEN {column} IN (SELECT id FROM original_players) THEN {copy} ELSE 0 END"
        ),
        (_, "key" | "name" | "sort_key") => format!("replace({column}, '~0', '~{copy}')"),
        (_, "skeleton") => format!("skeleton || '~{copy}'"),
        ("games", "id") | ("rating_changes", "game") => game_id(column),
        (_, "seq" | "game") => format!("{column} + {}", copy * SEQ_STRIDE),
        (_, "document") => format!("replace(document, id, {})", game_id("id")),
        _ => column.to_owned(),
    }
}
