//! The scoreboard.

use super::Call;
use crate::script::value::{Reply, Target, Val, throw};
use crate::world::{Holder, Objective};

fn handle(id: &str) -> Val {
    Val::object("ScoreboardObjective", Target::Named(id.to_owned()))
}

fn objective<'a>(c: &'a mut Call) -> Reply<&'a mut Objective> {
    let id = c.name()?;
    c.world.objectives.get_mut(id).map_or_else(
        || throw("Error", format!("the objective {id} has been removed")),
        Ok,
    )
}

fn holder(c: &Call) -> Reply<Holder> {
    if let Val::Text(name) = c.arg(0) {
        Ok(Holder::Named(name.clone()))
    } else {
        c.other(c.arg(0)).map(Holder::Entity)
    }
}

fn with_holder<T>(c: &mut Call, use_it: impl FnOnce(&mut Objective, Holder) -> T) -> Reply<T> {
    let holder = holder(c)?;
    Ok(use_it(objective(c)?, holder))
}

members! { |c|
    "Scoreboard.getObjective" => Some(c.arg(0).text()?).filter(|id| c.world.objectives.contains_key(*id)).map(handle);
    "Scoreboard.getObjectives" => Val::from_iter(c.world.objectives.keys().map(|id| handle(id)));
    "Scoreboard.addObjective" => {
        let id = c.arg(0).text()?;
        if !c.world.add_objective(id, c.arg(1).maybe(Val::text)?.unwrap_or(id)) {
            return throw("Error", format!("the objective {id} exists already"));
        }
        handle(id)
    };
    "Scoreboard.removeObjective" => {
        let id = if let Ok(Target::Named(id)) = c.arg(0).target() { id } else { c.arg(0).text()? };
        c.world.objectives.remove(id).is_some()
    };
    "ScoreboardObjective.id" => c.name()?;
    "ScoreboardObjective.isValid" => objective(c).is_ok();
    "ScoreboardObjective.displayName" => objective(c)?.display_name.as_str();
    "ScoreboardObjective.getScore" => with_holder(c, |objective, holder| objective.scores.get(&holder).copied())?;
    "ScoreboardObjective.hasParticipant" => with_holder(c, |objective, holder| objective.scores.contains_key(&holder))?;
    "ScoreboardObjective.removeParticipant" => with_holder(c, |objective, holder| objective.scores.remove(&holder).is_some())?;
    "ScoreboardObjective.setScore" => {
        let score = c.arg(1).number()? as i32;
        with_holder(c, |objective, holder| objective.scores.insert(holder, score))?;
    };
    "ScoreboardObjective.addScore" => {
        let more = c.arg(1).number()? as i32;
        with_holder(c, |objective, holder| *objective.scores.entry(holder).and_modify(|score| *score = score.wrapping_add(more)).or_insert(more))?
    };
}
