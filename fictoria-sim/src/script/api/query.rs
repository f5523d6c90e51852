//! Reads `EntityFilter` and `EntityQueryOptions`.

use crate::data::molang::Value;
use crate::script::value::{Reply, Val, not_modelled, throw};
use crate::world::entity::Aabb;
use crate::world::query::{Condition, Query};

fn range(min: &Val, max: &Val) -> Reply<[f64; 2]> {
    Ok([
        min.number_or(f64::NEG_INFINITY)?,
        max.number_or(f64::INFINITY)?,
    ])
}

fn property(option: &Val) -> Reply<(Condition, bool)> {
    let (name, wanted) = (
        option.get("propertyId").text()?.into(),
        !option.get("exclude").flag_or(false)?,
    );
    let exact = |value: &Val| match value {
        Val::Bool(flag) => Ok(Value::Number((*flag).into())),
        Val::Text(text) => Ok(Value::Text(text.as_str().into())),
        other => other.number().map(Value::Number),
    };
    let value = option.get("value");
    Ok(
        match value.entries().ok().and_then(|mut entries| entries.next()) {
            None if value.is_undefined() => (Condition::HasProperty(name), wanted),
            None => (Condition::PropertyIs(name, exact(value)?), wanted),
            Some(("equals", value)) => (Condition::PropertyIs(name, exact(value)?), wanted),
            Some(("notEquals", value)) => (Condition::PropertyIs(name, exact(value)?), !wanted),
            Some(("lessThan", bound)) => (
                Condition::PropertyIn(name, [f64::NEG_INFINITY, bound.number()?.next_down()]),
                wanted,
            ),
            Some(("lessThanOrEquals", bound)) => (
                Condition::PropertyIn(name, range(&Val::Undefined, bound)?),
                wanted,
            ),
            Some(("greaterThan", bound)) => (
                Condition::PropertyIn(name, [bound.number()?.next_up(), f64::INFINITY]),
                wanted,
            ),
            Some(("greaterThanOrEquals", bound)) => (
                Condition::PropertyIn(name, range(bound, &Val::Undefined)?),
                wanted,
            ),
            Some(_) => (
                Condition::PropertyIn(
                    name,
                    range(value.get("lowerBound"), value.get("upperBound"))?,
                ),
                wanted,
            ),
        },
    )
}

pub(in crate::script) fn read_filter(options: &Val) -> Reply<Query> {
    let mut conditions = Vec::new();
    for (key, value) in options
        .entries()?
        .filter(|(_, value)| !value.is_undefined())
    {
        let values = if matches!(value, Val::List(_)) {
            value.list()?
        } else {
            std::slice::from_ref(value)
        };
        let wanted = !key.starts_with("exclude");
        for value in values {
            conditions.push(match key {
                "type" | "excludeTypes" => {
                    (Condition::Type(value.type_id()?.as_str().into()), wanted)
                }
                "families" | "excludeFamilies" => (Condition::Family(value.text()?.into()), wanted),
                "tags" | "excludeTags" => (Condition::Tag(value.text()?.into()), wanted),
                "name" | "excludeNames" => (Condition::Name(value.text()?.to_owned()), wanted),
                "gameMode" | "excludeGameModes" => (
                    Condition::Mode(value.variant("GameMode")?.to_owned()),
                    wanted,
                ),
                "minVerticalRotation" | "minHorizontalRotation" => (
                    Condition::Rotation(
                        key.contains("Horizontal").into(),
                        range(value, &Val::Undefined)?,
                    ),
                    true,
                ),
                "maxVerticalRotation" | "maxHorizontalRotation" => (
                    Condition::Rotation(
                        key.contains("Horizontal").into(),
                        range(&Val::Undefined, value)?,
                    ),
                    true,
                ),
                "propertyOptions" => property(value)?,
                "scoreOptions" => {
                    let condition = Condition::Score(
                        value.get("objective").text()?.to_owned(),
                        range(value.get("minScore"), value.get("maxScore"))?,
                    );
                    (condition, !value.get("exclude").flag_or(false)?)
                }
                "minLevel" | "maxLevel" => return not_modelled("a query by experience level"),
                _ => continue,
            });
        }
    }
    Ok(Query {
        conditions,
        limit: None,
    })
}

pub(super) fn read_query(options: &Val) -> Reply<Query> {
    let mut query = read_filter(options)?;
    let [min, max, volume, closest, farthest] = [
        "minDistance",
        "maxDistance",
        "volume",
        "closest",
        "farthest",
    ]
    .map(|key| options.get(key));
    if [min, max, volume, closest, farthest]
        .iter()
        .all(|value| value.is_undefined())
    {
        return Ok(query);
    }
    let Some(centre) = options.get("location").maybe(Val::vector)? else {
        return throw(
            "InvalidArgumentError",
            "a query by distance, volume or nearness needs a location",
        );
    };
    if !min.is_undefined() || !max.is_undefined() {
        query
            .conditions
            .insert(0, (Condition::Distance(centre, range(min, max)?), true));
    }
    if let Some(size) = volume.maybe(Val::vector)? {
        query.conditions.push((
            Condition::Touches(Aabb {
                min: centre.min(centre + size),
                max: centre.max(centre + size) + 1.0,
            }),
            true,
        ));
    }
    let count = closest
        .maybe(Val::number)?
        .or(farthest.maybe(Val::number)?.map(|count| -count));
    query.limit = count.map(|count| (centre, count as i32));
    Ok(query)
}
