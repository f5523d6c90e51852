//! Entity JSON: events, groups, properties, commands and controllers.

use serde_json::json;

use crate::support::setup;

#[test]
fn events_and_properties_take_effect_on_the_next_tick() {
    let mob = json!({
        "description": { "properties": {
            "t:level": { "type": "int", "range": [0, 3], "default": 1 },
            "t:mood": { "type": "enum", "values": ["calm", "cross"], "default": "calm" } } },
        "component_groups": { "red": { "variant": { "value": 2 } } },
        "events": { "t:paint": { "add": { "component_groups": ["red"] }, "set_property": { "t:level": "q.property('t:level') + 9" } } },
    });
    setup().mob(mob).run(
        "const mob = spawn(5), state = () => [mob.getComponent('variant')?.value, mob.getProperty('t:level'), mob.getProperty('t:mood')];
        mob.triggerEvent('t:paint'); mob.setProperty('t:mood', 'cross');
        equal(state(), [undefined, 1, 'calm']); await sim.wait(1); equal(state(), [2, 3, 'cross']);
        const wrong = [['t:level', 4], ['t:level', 'a'], ['t:mood', 'sad'], ['t:none', 0]].map((pair) => thrown(() => mob.setProperty(...pair)));
        equal(wrong, ['ArgumentOutOfBoundsError', 'InvalidArgumentError', 'InvalidArgumentError', 'InvalidArgumentError']);
        equal([thrown(() => mob.triggerEvent('t:none')), mob.getProperty('t:none')], ['InvalidArgumentError', undefined]);",
    );
}

#[test]
fn bare_events_removed_groups_and_taming_follow_their_switches() {
    let setup = setup().mob(json!({
        "components": { "fire_immune": {}, "tameable": { "tame_event": { "event": "on" } } },
        "component_groups": { "extra": { "fire_immune": {}, "is_tamed": {} } },
        "events": { "on": { "add": { "component_groups": ["extra"] } }, "off": { "remove": { "component_groups": ["extra"] } } },
    }));
    let bare = "return thrown(() => spawn(5).triggerEvent('on'))";
    assert_eq!(
        setup.both_ways("bareEventNamesResolve", bare),
        json!(["InvalidArgumentError", "nothing"])
    );
    let removed = "const mob = spawn(5); mob.triggerEvent('on'); mob.triggerEvent('off'); await sim.wait(1); return mob.hasComponent('fire_immune')";
    assert_eq!(
        setup.both_ways("removedGroupRestoresBase", removed),
        json!([false, true])
    );
    let tamed = "const mob = spawn(5); mob.getComponent('tameable').tame(player); await sim.wait(1); return mob.hasComponent('is_tamed')";
    assert_eq!(
        setup.both_ways("tameFiresEvent", tamed),
        json!([false, true])
    );
}

#[test]
fn a_baby_grows_up_to_its_full_size() {
    let mob = json!({
        "component_groups": { "baby": { "scale": { "value": 0.5 }, "ageable": { "duration": 1, "grow_up": { "event": "t:grow" } } } },
        "events": { "minecraft:entity_spawned": { "add": { "component_groups": ["baby"] } }, "t:grow": { "remove": { "component_groups": ["baby"] } } },
    });
    setup().mob(mob).run(
        "const mob = spawn(5); await sim.wait(19); near(mob.getAABB().extent.y, 0.45);
        await sim.wait(3); near(mob.getAABB().extent.y, 0.9);",
    );
}

#[test]
fn a_timer_queues_commands_that_a_controller_watches() {
    let mob = json!({
        "description": { "animations": { "watch": "controller.animation.watch" }, "scripts": { "animate": ["watch"] } },
        "components": { "timer": { "time": 0.5, "time_down_event": { "event": "t:beat" } } },
        "events": { "t:beat": { "queue_command": { "command": ["scoreboard players add @s beats 1"] } } },
    });
    let controllers = json!({ "animation_controllers": { "controller.animation.watch": { "states": {
        "default": { "transitions": [{ "ready": "query.scoreboard('beats') >= 3" }] },
        "ready": { "on_entry": ["/execute as @e[type=t:mob,scores={beats=3..}] run tag @s add ready", "/scriptevent t:ready now"] },
    } } } });
    setup().mob(mob).file("animation_controllers/watch.json", controllers).run(
        "const beats = world.scoreboard.addObjective('beats'), mob = spawn(5), heard = [];
        system.afterEvents.scriptEventReceive.subscribe((event) => heard.push([event.message, event.sourceEntity === mob]), { namespaces: ['t'] });
        await sim.wait(30); equal([beats.getScore(mob), mob.getTags()], [2, []]);
        await sim.wait(2); equal([mob.getTags(), heard], [['ready'], [['now', true]]]);
        equal([thrown(() => mob.runCommand('tag')), thrown(() => mob.runCommand('weather rain'))], ['CommandError', 'not modelled']);",
    );
}

#[test]
fn events_that_feed_each_other_are_reported_and_end() {
    let mob = json!({ "events": { "t:loop": { "sequence": [{ "trigger": "t:loop" }, { "trigger": "t:loop" }] } } });
    let report = setup().mob(mob).try_run("spawn(5).triggerEvent('t:loop')");
    assert!(report.script.errors[0].message.contains("without end"));
}

#[test]
fn the_report_names_what_the_model_leaves_out() {
    let setup = setup().mob(json!({ "components": { "minecraft:leashable": {} } }));
    assert_eq!(
        Vec::from_iter(setup.try_run("spawn(5)").ignored),
        ["minecraft:leashable"]
    );
    assert!(setup.try_run("").ignored.is_empty());
}

#[test]
fn a_query_needs_every_family_and_tag_and_has_no_fixed_order() {
    let script =
        "for (let x = 1; x < 9; x++) spawn(x, 0, 9, 'zombie').addTag(x % 2 ? 'odd' : 'even');
        const xs = (query) => overworld.getEntities(query).map((mob) => mob.location.x);
        equal(xs({ families: ['zombie', 'skeleton'] }), []);
        equal(xs({ tags: ['odd'], location: at(0, 0, 9), minDistance: 2, closest: 2 }), [3, 5]);
        return xs({ families: ['monster'] }).join('') === '12345678';";
    assert_eq!(
        setup().both_ways("shuffledQueries", script),
        json!([true, false])
    );
}
