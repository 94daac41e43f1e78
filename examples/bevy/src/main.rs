//! Counters as reflected components, which scenes, inspectors and rollback can copy.

use bevy_ecs::prelude::*;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy_reflect::{FromReflect, GetPath, PartialReflect, Reflect, TypeRegistry};
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use prd_tables::{Chance, Prd, Quota, Seed};
use serde::de::DeserializeSeed;
use serde::{Deserialize, Serialize};

/// A quota's whole state is one integer, so reflection sees all of it.
#[derive(Component, Reflect, Default)]
#[reflect(Component)]
struct Crit {
    owed: i32,
    hits: u32,
}

/// An opaque component is cloned whole, and its insides stay private. A scene saves it with serde.
#[derive(Component, Reflect, Clone, Serialize, Deserialize)]
#[reflect(opaque, Component, Clone, Serialize, Deserialize)]
struct Bash(Prd);

/// The same on every peer, which an `Entity` is not.
#[derive(Component)]
struct NetworkId(u32);

#[derive(Resource)]
struct Match {
    seed: Seed,
    tick: u32,
}

fn attack(mut game: ResMut<Match>, mut units: Query<(&NetworkId, &mut Crit, &mut Bash)>) {
    let chance = Chance::from_percent(if game.tick < 10 { 20 } else { 50 });
    for (id, mut crit, mut bash) in &mut units {
        let bits = |source| game.seed.bits([id.0, source, game.tick, 0]);
        // An inspector can write any number, so this is checked.
        let mut quota = Quota::from_owed(crit.owed).unwrap_or_default();
        crit.hits += u32::from(quota.roll(chance, bits(0)));
        crit.owed = quota.owed();
        bash.0.roll(bits(1));
    }
    game.tick += 1;
}

fn main() {
    let mut world = World::new();
    world.insert_resource(Match { seed: Seed::new(42), tick: 0 });
    let bash = Bash(Prd::new(Chance::from_percent(25)));
    let hero = world.spawn((NetworkId(7), Crit::default(), bash)).id();
    let mut schedule = Schedule::default();
    schedule.add_systems(attack);
    for _ in 0..13 {
        schedule.run(&mut world);
    }

    // The chances add up to 3.5 crits, and the quota owes what is left of that.
    let crit = world.get::<Crit>(hero).unwrap();
    let owed = *crit.path::<i32>("owed").unwrap();
    assert_eq!(i64::from(owed) + i64::from(crit.hits) * 1_000_000, 3_500_000);

    let bash = world.get::<Bash>(hero).unwrap();
    let copy = Bash::from_reflect(bash.reflect_clone().unwrap().as_partial_reflect()).unwrap();
    assert_eq!(copy.0, bash.0);

    // A scene saves and loads each component like this.
    let mut registry = TypeRegistry::new();
    registry.register::<Bash>();
    let saved = ron::to_string(&ReflectSerializer::new(bash, &registry)).unwrap();
    let mut reader = ron::Deserializer::from_str(&saved).unwrap();
    let loaded = ReflectDeserializer::new(&registry).deserialize(&mut reader).unwrap();
    assert_eq!(Bash::from_reflect(&*loaded).unwrap().0, bash.0);
    println!("{} crits, with {owed} ppm owed; the bash is {:?}", crit.hits, copy.0);
}
