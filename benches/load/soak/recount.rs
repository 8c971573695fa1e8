//! Holds what is stored to the ledger, and the lists and records to what is stored.

use anyhow::{Result, ensure};
use gomoku_rules::Rule;
use serde_json::Value;

use super::{Soak, ledger::Game, ratings, table::await_game};
use crate::games::Member;

pub async fn everything(soak: &Soak) -> Result<()> {
    let mut games = Vec::new();
    for answered in soak.ledger.games() {
        let stored = await_game(soak, &answered, |game| !game.awaits_ai()).await?;
        ensure!(
            answered.awaits_ai() || stored.result == answered.result,
            "{answered:?} was answered, and {stored:?} is stored"
        );
        games.push(stored);
    }

    for member in &soak.members {
        let own: Vec<_> =
            games.iter().filter(|game| game.color_of(&member.name).is_some()).collect();
        lists(soak, member, &own).await?;
        record(soak, member, &own).await?;
    }
    let finished = games.iter().filter(|game| game.result.is_some());
    ensure_lists(soak, &soak.members[0], "status=finished", finished).await?;
    ratings::recount(soak, &games).await
}

/// A game that a repeated request had made twice would show here.
async fn lists(soak: &Soak, member: &Member, own: &[&Game]) -> Result<()> {
    let player = format!("player={}", member.name);
    let games = || own.iter().copied();
    ensure_lists(soak, member, &player, games()).await?;
    for status in ["waiting", "playing", "finished"] {
        let matching = games().filter(|game| game.status == status);
        ensure_lists(soak, member, &format!("{player}&status={status}"), matching).await?;
    }
    for outcome in ["win", "loss", "draw"] {
        let matching = games().filter(|game| outcome_for(game, member) == Some(outcome));
        ensure_lists(soak, member, &format!("{player}&outcome={outcome}"), matching).await?;
    }
    Ok(())
}

async fn ensure_lists(
    soak: &Soak,
    viewer: &Member,
    query: &str,
    expected: impl Iterator<Item = &Game>,
) -> Result<()> {
    let listed = soak.fleet.list(viewer, &format!("/games?{query}&")).await?;
    let mut listed: Vec<_> = listed.iter().filter_map(|game| game["id"].as_str()).collect();
    let mut expected: Vec<_> = expected.map(|game| game.id.as_str()).collect();
    listed.sort_unstable();
    expected.sort_unstable();
    ensure!(listed == expected, "{query} lists {listed:?}, and not {expected:?}");
    Ok(())
}

async fn record(soak: &Soak, member: &Member, own: &[&Game]) -> Result<()> {
    let name = &member.name;
    let check = |part: &str, shown: &Value, belongs: &dyn Fn(&Game) -> bool| {
        let games = own.iter().filter(|game| belongs(game));
        let outcomes: Vec<_> = games.filter_map(|game| outcome_for(game, member)).collect();
        for (field, outcome) in [("wins", "win"), ("losses", "loss"), ("draws", "draw")] {
            let count = outcomes.iter().filter(|&&other| other == outcome).count() as u64;
            let shown = shown[field].as_u64().unwrap_or(0);
            ensure!(shown == count, "{name} has {shown} {field} in {part}, and not {count}");
        }
        Ok(())
    };

    let record = soak.fleet.get(member, &format!("/players/{name}")).await?;
    check("all", &record, &|_| true)?;
    check("vs_ai", &record["vs_ai"], &Game::has_ai)?;
    check("vs_people", &record["vs_people"], &|game| !game.has_ai())?;
    check("as_black", &record["as_black"], &|game| game.black.name.as_ref() == Some(name))?;
    check("as_white", &record["as_white"], &|game| game.white.name.as_ref() == Some(name))?;
    for rule in Rule::ALL.map(Rule::name) {
        check(rule, &record["by_rule"][rule], &|game| game.rule == rule)?;
    }
    for other in soak.members.iter().map(|other| &other.name).filter(|&other| other != name) {
        let versus = soak.fleet.get(member, &format!("/players/{name}/versus/{other}")).await?;
        check(other, &versus, &|game| game.color_of(other).is_some())?;
    }
    Ok(())
}

fn outcome_for(game: &Game, member: &Member) -> Option<&'static str> {
    Some(match game.result.as_ref()?.winner {
        None => "draw",
        winner if winner == game.color_of(&member.name) => "win",
        Some(_) => "loss",
    })
}
