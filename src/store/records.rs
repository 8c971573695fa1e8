//! Reads players' records and the leaderboards.

use std::collections::{BTreeMap, HashMap};

use super::{
    Result, Store,
    results::scope_name,
    sql::{Value, sql},
};
use crate::model::{Name, Page, Paging, Player, Ranking, Rating, Scope, Standing, Streak, Tally};

/// A player with one scope's tally and, where the scope is a rule, their rating under it.
type RecordRow =
    (String, String, bool, i64, i64, Option<String>, i64, i64, i64, f64, f64, f64, Option<i64>);

impl Store {
    pub async fn player(&self, name: &Name) -> Result<Option<Player>> {
        Ok(self.players([name.key().to_owned()]).await?.into_values().next())
    }

    pub async fn rivalry(&self, name: &Name, opponent: &Name) -> Result<Tally> {
        let select = sql!(
            "SELECT games, wins, losses FROM rivalries WHERE player = $1 AND opponent = $2",
            name.key(),
            opponent.key(),
        );
        let row = self.pool.fetch(select).await?.pop();
        Ok(row.map(|(games, wins, losses)| Tally { games, wins, losses }).unwrap_or_default())
    }

    /// The players who have a game that `ranking` counts, best first.
    pub async fn leaderboard(
        &self,
        ranking: Ranking,
        paging: &Paging<Standing>,
    ) -> Result<Page<Player, Standing>> {
        let tallied = |rule: Option<_>| scope_name(rule.map_or(Scope::All, Scope::Under));
        let (column, from, scope) = match ranking {
            Ranking::Wins(rule) => ("wins", " FROM tallies WHERE scope = $1", tallied(rule)),
            Ranking::Games(rule) => ("games", " FROM tallies WHERE scope = $1", tallied(rule)),
            Ranking::Rating(rule) => ("rating", " FROM ratings WHERE rule = $1", rule.name()),
        };
        // The bound has the column's own type, or PostgreSQL would not use the index.
        #[expect(clippy::cast_possible_truncation, reason = "a count's score is a whole number")]
        let bound = |after: &Standing| match ranking {
            Ranking::Rating(_) => Value::from(after.score),
            Ranking::Wins(_) | Ranking::Games(_) => Value::from(after.score as i64),
        };
        // The rest of a tie and the scores below it are each one range of the index.
        let ranges: &[_] = if paging.after.is_some() { &[" = ", " < "] } else { &[""] };
        let mut select = sql!("", scope, paging.rows());
        for &range in ranges {
            select.push(if range == " < " { " UNION ALL " } else { "" });
            select.push("SELECT CAST(score AS DOUBLE PRECISION) AS score, player FROM (SELECT ");
            select.push(column).push(" AS score, player").push(from);
            if let Some(after) = &paging.after {
                select.push(" AND ").push(column).push(range).bind(bound(after));
                select.filter(" AND player > ", (range == " = ").then_some(after.key.as_str()));
            }
            select.push(" ORDER BY score DESC, player LIMIT $2) AS part");
        }
        select.push(" ORDER BY score DESC, player LIMIT $2");

        let ranked = |(score, key): (f64, String)| (Standing { score, key: key.clone() }, key);
        let Page { items: keys, next } =
            paging.page(self.pool.fetch(select).await?.into_iter().map(ranked).collect());
        let mut players = self.players(keys.iter().cloned()).await?;
        Ok(Page { items: keys.iter().filter_map(|key| players.remove(key)).collect(), next })
    }

    /// By key. One statement reads it all, so a record is never caught half updated.
    async fn players(
        &self,
        keys: impl IntoIterator<Item = String>,
    ) -> Result<HashMap<String, Player>> {
        let select = sql!(
            "SELECT key, name, token_hash IS NOT NULL, current_wins, best_wins,
                 scope, COALESCE(tallies.games, 0), COALESCE(wins, 0), COALESCE(losses, 0),
                 COALESCE(rating, 0.0), COALESCE(deviation, 0.0), COALESCE(volatility, 0.0), ratings.games
             FROM players
             LEFT JOIN tallies ON tallies.player = key
             LEFT JOIN ratings ON ratings.player = key AND rule = scope
             WHERE key"
        );
        let mut players = HashMap::new();
        for row in self.pool.fetch::<RecordRow>(self.pool.one_of(select, keys)).await? {
            let (key, name, registered, current, best, scope, games, wins, losses, ..) = row;
            let (.., value, deviation, volatility, rated_games) = row;
            let player = players.entry(key.clone()).or_insert_with(|| Player {
                name: Name::stored(name, key),
                registered,
                streak: Streak { current, best },
                tallies: HashMap::new(),
                ratings: BTreeMap::new(),
            });
            let scope = Scope::all().find(|&known| Some(scope_name(known)) == scope.as_deref());
            player.tallies.extend(scope.map(|scope| (scope, Tally { games, wins, losses })));
            if let (Some(Scope::Under(rule)), Some(games)) = (scope, rated_games) {
                player.ratings.insert(rule, Rating { value, deviation, volatility, games });
            }
        }
        Ok(players)
    }
}
