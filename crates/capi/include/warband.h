// Warband, an RTS unit-control engine. This file is made by cbindgen; do not edit it.
//
// Units. One tile is 1.0, with x to the right and y downwards. Durations are in seconds.
//
// Errors. A function that can fail returns a WarbandStatus, and warband_last_error says why. A call
// that is refused changes nothing. A null pointer, an id that is gone, a number that is no value of its
// enum, a NaN and a short buffer are all refused. No panic crosses into your code.
//
// Ownership. What a function hands out through a pointer to a pointer is yours, until you give it to
// the _free function of its type, which takes null too. Nothing keeps a pointer that you pass, and no
// handle refers to another, so they may be freed in any order. Strings are UTF-8, and end with a zero.
//
// Arrays. A warband_read_ function fills an array of yours, of some capacity, and sets *count to how
// many there are. If that is more than the capacity, it fills the array and returns
// WARBAND_STATUS_SHORT_BUFFER. An array may be null if its capacity is 0. An output called id may be
// null if you have no use for it.
//
// Threads. Any number of calls that take a handle as const may run together. A call that takes it
// without const must be the only one on that handle. Different handles have nothing to do with each
// other, and any may move between threads. A large game's step uses a pool of threads of its own, which
// changes no result; the environment variable RAYON_NUM_THREADS sets their number.

#ifndef WARBAND_H
#define WARBAND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// In place of an id: nobody, or nothing.
#define WARBAND_NONE 18446744073709551615ull

// How a call went.
enum WarbandStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It was done.
  WARBAND_STATUS_OK,
  // A pointer that is needed is null.
  WARBAND_STATUS_NULL_POINTER,
  // A value is out of its range, is NaN, or asks for what cannot be.
  WARBAND_STATUS_INVALID,
  // A unit, a squad or an order is gone, or a name means nothing.
  WARBAND_STATUS_NOT_FOUND,
  // An array was too short. The count says how long it must be.
  WARBAND_STATUS_SHORT_BUFFER,
  // There is no free ground for it.
  WARBAND_STATUS_NO_ROOM,
  // A scenario, a save or a recording cannot be read or written.
  WARBAND_STATUS_FILE,
  // A replay has left its recording.
  WARBAND_STATUS_DIVERGED,
  // A fault in Warband itself. Free the handle, and use it for nothing else.
  WARBAND_STATUS_PANIC,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WarbandStatus WarbandStatus;
#else
typedef int32_t WarbandStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What happened, and which fields of a WarbandEvent say more. A later release may add to these.
enum WarbandEventType
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // `unit` came, with `squad`, `kind` and `tag`.
  WARBAND_EVENT_TYPE_SPAWNED,
  // `unit` died at `point`, with `kind`, `team` and `tag`. `other` killed it.
  WARBAND_EVENT_TYPE_DIED,
  // The same, without a death.
  WARBAND_EVENT_TYPE_REMOVED,
  // `unit` of `kind` used its `attack` on `other`, or on the ground. `id` is the projectile.
  WARBAND_EVENT_TYPE_ATTACK,
  // `unit` of `kind` did `amount` of damage to `other` with its `attack`.
  WARBAND_EVENT_TYPE_HIT,
  // The projectile `id` came down at `point`, with a splash of radius `amount`.
  WARBAND_EVENT_TYPE_IMPACT,
  // The order `id` of `unit` or `squad` ended with `outcome`.
  WARBAND_EVENT_TYPE_ORDER_ENDED,
  // `unit` went over to `team`.
  WARBAND_EVENT_TYPE_TEAM_CHANGED,
  // `unit` turned into `kind`.
  WARBAND_EVENT_TYPE_TRANSFORMED,
  // `unit` found no room at `point`.
  WARBAND_EVENT_TYPE_NO_ROOM,
  // One of the scenario's orders could not be given to `squad`.
  WARBAND_EVENT_TYPE_ORDER_REFUSED,
  // The scenario's spawner `id` found no room for `amount` units.
  WARBAND_EVENT_TYPE_SPAWNER_BLOCKED,
  // The tree of `unit` asks for the animation or sound `id`.
  WARBAND_EVENT_TYPE_CUE,
  // Something that this face does not describe.
  WARBAND_EVENT_TYPE_OTHER,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WarbandEventType WarbandEventType;
#else
typedef uint32_t WarbandEventType;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How an order ended.
enum WarbandOutcome
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It was carried out.
  WARBAND_OUTCOME_DONE,
  // It was replaced, or lost its receiver.
  WARBAND_OUTCOME_CANCELLED,
  // Terrain or structures leave no way.
  WARBAND_OUTCOME_UNREACHABLE,
  // Other units leave no way.
  WARBAND_OUTCOME_BLOCKED,
  // It was taken out of the queue before it started.
  WARBAND_OUTCOME_DROPPED,
  // The target of a hunt was not found.
  WARBAND_OUTCOME_LOST,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WarbandOutcome WarbandOutcome;
#else
typedef uint32_t WarbandOutcome;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether one of the scenario's endings has come about.
enum WarbandVerdict
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Not yet.
  WARBAND_VERDICT_NONE,
  // The player has won.
  WARBAND_VERDICT_VICTORY,
  // The player has lost.
  WARBAND_VERDICT_DEFEAT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WarbandVerdict WarbandVerdict;
#else
typedef uint32_t WarbandVerdict;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a unit is visibly doing.
enum WarbandActivity
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It stands with nothing to do.
  WARBAND_ACTIVITY_IDLE,
  // It moved in the last tick.
  WARBAND_ACTIVITY_MOVING,
  // It stands until there is room.
  WARBAND_ACTIVITY_WAITING,
  // It stands to strike or shoot.
  WARBAND_ACTIVITY_ENGAGED,
  // It stands on a hold order.
  WARBAND_ACTIVITY_HOLDING,
  // It is in a transport or a garrison.
  WARBAND_ACTIVITY_OFF_MAP,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WarbandActivity WarbandActivity;
#else
typedef uint8_t WarbandActivity;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How two teams stand to each other.
enum WarbandRelation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // At war, as all are at first.
  WARBAND_RELATION_HOSTILE,
  // They leave each other be.
  WARBAND_RELATION_NEUTRAL,
  // Friends.
  WARBAND_RELATION_ALLIED,
  // Friends who see what the other sees.
  WARBAND_RELATION_ALLIED_SHARING_SIGHT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WarbandRelation WarbandRelation;
#else
typedef uint32_t WarbandRelation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a team knows of a tile.
enum WarbandSight
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It has never seen it.
  WARBAND_SIGHT_UNEXPLORED,
  // It has, but does not now.
  WARBAND_SIGHT_EXPLORED,
  // It sees it.
  WARBAND_SIGHT_VISIBLE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WarbandSight WarbandSight;
#else
typedef uint8_t WarbandSight;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an effect does to `unit`, and which other fields of a WarbandEffect it reads.
enum WarbandEffectType
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Takes `amount` of health. The unit `other`, unless that is WARBAND_NONE, is named as the killer.
  WARBAND_EFFECT_TYPE_DAMAGE,
  // Gives `amount` of health.
  WARBAND_EFFECT_TYPE_HEAL,
  // Takes the next `amount` of damage, for `seconds`.
  WARBAND_EFFECT_TYPE_SHIELD,
  // Puts it on the free ground nearest to `point`.
  WARBAND_EFFECT_TYPE_TELEPORT,
  // Throws it by `point`.
  WARBAND_EFFECT_TYPE_KNOCK_BACK,
  // Takes it out of the game, without a death.
  WARBAND_EFFECT_TYPE_REMOVE,
  // Takes it off the map.
  WARBAND_EFFECT_TYPE_LEAVE_MAP,
  // Brings it back near `point`: within `amount` tiles, unless that is 0.
  WARBAND_EFFECT_TYPE_ENTER_MAP,
  // Puts it into the unit `other`.
  WARBAND_EFFECT_TYPE_BOARD,
  // Gives it to `team`.
  WARBAND_EFFECT_TYPE_CHANGE_TEAM,
  // Turns it into `kind`.
  WARBAND_EFFECT_TYPE_TRANSFORM,
  // Uses its `attack` on `other` at once, or on `point` if that is WARBAND_NONE.
  WARBAND_EFFECT_TYPE_STRIKE,
  // Gives it `modifier`.
  WARBAND_EFFECT_TYPE_MODIFY,
  // Takes away those with the key of `modifier`.
  WARBAND_EFFECT_TYPE_UNMODIFY,
  // Gives `modifier` to all units of `team` and `kind`, those that come later too. It reads no `unit`.
  WARBAND_EFFECT_TYPE_UPGRADE,
  // Takes away such upgrades with the key of `modifier`.
  WARBAND_EFFECT_TYPE_DOWNGRADE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WarbandEffectType WarbandEffectType;
#else
typedef uint32_t WarbandEffectType;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The shape of a squad.
enum WarbandFormation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // As square as it can be.
  WARBAND_FORMATION_BOX,
  // Ranks of up to 16.
  WARBAND_FORMATION_LINE,
  // Two abreast.
  WARBAND_FORMATION_COLUMN,
  // A triangle, point first.
  WARBAND_FORMATION_WEDGE,
  // Each goes at its own speed.
  WARBAND_FORMATION_NONE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WarbandFormation WarbandFormation;
#else
typedef uint32_t WarbandFormation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an order asks for, and which fields of a WarbandOrder it reads.
enum WarbandOrderType
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Go to `point` and ignore enemies. It also reads `facing` and `width`.
  WARBAND_ORDER_TYPE_MOVE,
  // The same, fighting what is met.
  WARBAND_ORDER_TYPE_ATTACK_MOVE,
  // Fight `target`, seen or not.
  WARBAND_ORDER_TYPE_ATTACK,
  // Shoot at `point` until replaced.
  WARBAND_ORDER_TYPE_ATTACK_GROUND,
  // Fight `target`, even if that is neutral or a friend.
  WARBAND_ORDER_TYPE_FORCE_ATTACK,
  // Attack the unit `target` while it is seen, and else seek it.
  WARBAND_ORDER_TYPE_HUNT,
  // Attack-move between here and `point` until replaced.
  WARBAND_ORDER_TYPE_PATROL,
  // Stay near `target`.
  WARBAND_ORDER_TYPE_FOLLOW,
  // Get within `amount` tiles of the unit `target`.
  WARBAND_ORDER_TYPE_APPROACH,
  // Get within `amount` tiles of `area`.
  WARBAND_ORDER_TYPE_APPROACH_AREA,
  // Stand, never be pushed, and strike what is in reach.
  WARBAND_ORDER_TYPE_HOLD,
  // Cancel every order.
  WARBAND_ORDER_TYPE_STOP,
  // Pause the queue for `amount` seconds.
  WARBAND_ORDER_TYPE_WAIT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WarbandOrderType WarbandOrderType;
#else
typedef uint32_t WarbandOrderType;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Where an order goes in a queue.
enum WarbandQueueing
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // In place of all others.
  WARBAND_QUEUEING_REPLACE,
  // At the end.
  WARBAND_QUEUEING_APPEND,
  // In front. The running order resumes afterwards.
  WARBAND_QUEUEING_INTERRUPT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WarbandQueueing WarbandQueueing;
#else
typedef uint32_t WarbandQueueing;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// When a unit fights without an order.
enum WarbandStance
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It chases any enemy in sight.
  WARBAND_STANCE_AGGRESSIVE,
  // Never.
  WARBAND_STANCE_PASSIVE,
  // When it is struck.
  WARBAND_STANCE_RETURN_FIRE,
  // It strikes what is in reach, and never chases.
  WARBAND_STANCE_STAND_GROUND,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WarbandStance WarbandStance;
#else
typedef uint32_t WarbandStance;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A figure that a modifier changes. The last three are conditions, which hold while above 0.
enum WarbandStat
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Tiles a second.
  WARBAND_STAT_SPEED,
  // How far it sees.
  WARBAND_STAT_SIGHT,
  // Of each attack that is not melee.
  WARBAND_STAT_RANGE,
  // Of each attack.
  WARBAND_STAT_DAMAGE,
  // What is taken off each hit.
  WARBAND_STAT_DEFENSE,
  // Its health when whole.
  WARBAND_STAT_MAX_HEALTH,
  // Of each attack.
  WARBAND_STAT_COOLDOWN,
  // How far it finds hidden units.
  WARBAND_STAT_DETECTION,
  // It does nothing.
  WARBAND_STAT_STUNNED,
  // It uses no attack.
  WARBAND_STAT_DISARMED,
  // Others see it only through a detector.
  WARBAND_STAT_HIDDEN,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WarbandStat WarbandStat;
#else
typedef uint32_t WarbandStat;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A save or a recording, as its file would hold it.
typedef struct WarbandBytes WarbandBytes;

// A running game.
typedef struct WarbandGame WarbandGame;

// A map, kinds, squads, and what happens when. Any number of games can start from one.
typedef struct WarbandScenario WarbandScenario;

// A game at one moment, in memory. It shares terrain and flow fields with the game.
typedef struct WarbandSnapshot WarbandSnapshot;

// A unit or a squad. Their ids are counted apart, and neither is ever used again.
typedef struct WarbandActor {
  // Its id.
  uint64_t id;
  // 1 for a squad, and 0 for a unit.
  uint32_t is_squad;
} WarbandActor;

// A point or a direction, in tiles.
typedef struct WarbandVec2 {
  // To the right.
  float x;
  // Downwards.
  float y;
} WarbandVec2;

// A change to a figure, which becomes its base times all factors, plus all bonuses.
typedef struct WarbandModifier {
  // A WarbandStat.
  uint32_t stat;
  // Multiplies it, so 1 leaves it be.
  float factor;
  // Is added afterwards.
  float bonus;
  // How long it lasts; INFINITY until it is taken away.
  float seconds;
  // A name of your own by which to renew it or take it away; 0 for none.
  uint32_t key;
  // How many with its key count at once; 0 is as 1.
  uint32_t stacks;
} WarbandModifier;

// A change that takes place in the next tick. Start from all zeros, and set what its type reads.
typedef struct WarbandEffect {
  // A WarbandEffectType.
  uint32_t effect_type;
  // A kind.
  uint32_t kind;
  // A team.
  uint32_t team;
  // Which of its kind's attacks, counted from 0.
  uint32_t attack;
  // Whom it happens to.
  uint64_t unit;
  // Who else takes part.
  struct WarbandActor other;
  // A place or a distance.
  struct WarbandVec2 point;
  // How much.
  float amount;
  // For how long.
  float seconds;
  // A modifier.
  struct WarbandModifier modifier;
} WarbandEffect;

// Something that happened. An id that it does not have is WARBAND_NONE.
typedef struct WarbandEvent {
  // What.
  WarbandEventType event_type;
  // How an order ended.
  WarbandOutcome outcome;
  // The unit that it is about.
  uint64_t unit;
  // The squad.
  uint64_t squad;
  // A target or a killer.
  uint64_t other;
  // An order, a projectile, a spawner or a cue.
  uint64_t id;
  // Your mark on the unit.
  uint64_t tag;
  // Where.
  struct WarbandVec2 point;
  // How much.
  float amount;
  // A kind.
  uint16_t kind;
  // Which of that kind's attacks.
  uint8_t attack;
  // A team.
  uint8_t team;
} WarbandEvent;

// How a game stands.
typedef struct WarbandInfo {
  // The number of steps taken.
  uint32_t tick;
  // The length of a tick.
  float tick_seconds;
  // The columns of the map.
  int32_t width;
  // Its rows.
  int32_t height;
  // How many units are alive.
  uint32_t units;
  // How many shots are in flight.
  uint32_t projectiles;
  // How many events the last step left.
  uint32_t events;
  // How many kinds there are. They are numbered from 0.
  uint32_t kinds;
  // How it has ended. It can be stepped on regardless.
  WarbandVerdict verdict;
} WarbandInfo;

// A rectangle of whole tiles.
typedef struct WarbandArea {
  // Its first column.
  int32_t x;
  // Its first row.
  int32_t y;
  // How many columns it has.
  int32_t width;
  // How many rows.
  int32_t height;
} WarbandArea;

// An order. Start from all zeros, and set what its type reads.
typedef struct WarbandOrder {
  // A WarbandOrderType.
  uint32_t order_type;
  // A WarbandQueueing.
  uint32_t queueing;
  // Whom it is about.
  struct WarbandActor target;
  // Where to.
  struct WarbandVec2 point;
  // The way to face at the end; zero for the way it came.
  struct WarbandVec2 facing;
  // The width of the front rank; 0 for the formation's own.
  float width;
  // A range or a time.
  float amount;
  // What to approach.
  struct WarbandArea area;
} WarbandOrder;

// Some units of one kind, for a new squad.
typedef struct WarbandTroop {
  // Their kind.
  uint32_t kind;
  // How many.
  uint32_t count;
} WarbandTroop;

// A living unit.
typedef struct WarbandUnit {
  // Its id.
  uint64_t id;
  // Its squad's id.
  uint64_t squad;
  // Its centre.
  struct WarbandVec2 position;
  // The same before the last tick, for drawing between ticks.
  struct WarbandVec2 previous;
  // The way it points, of length 1.
  struct WarbandVec2 facing;
  // What it has left.
  float health;
  // What it has when whole.
  float max_health;
  // A small number that no other living unit has, for arrays of your own.
  uint32_t index;
  // Its kind.
  uint16_t kind;
  // Its team.
  uint8_t team;
  // What it is doing.
  WarbandActivity activity;
} WarbandUnit;

// A shot in flight.
typedef struct WarbandProjectile {
  // Its id.
  uint64_t id;
  // The shooter, which may have died since.
  uint64_t from;
  // The point under it.
  struct WarbandVec2 position;
  // The same before the last tick.
  struct WarbandVec2 previous;
  // Tiles above the ground.
  float height;
  // The same before the last tick.
  float previous_height;
  // The shooter's kind.
  uint16_t kind;
  // Which of that kind's attacks.
  uint8_t attack;
  // The shooter's team.
  uint8_t team;
} WarbandProjectile;

// What all units of one sort have in common, without modifiers.
typedef struct WarbandKind {
  // Of its disc.
  float radius;
  // Tiles a second; 0 for a structure.
  float speed;
  // When whole.
  float health;
  // What is taken off each hit.
  float defense;
  // How far it sees.
  float sight;
  // How many attacks it has.
  uint32_t attacks;
  // 1 if it flies.
  uint32_t flies;
} WarbandKind;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why the last call on this thread that failed did so. The text is good until the next one fails.
const char *warband_last_error(void);

// Queues an effect for the next tick.
WarbandStatus warband_apply(struct WarbandGame *game, const struct WarbandEffect *effect);

// What happened in the last step, in order. The next step forgets it.
WarbandStatus warband_read_events(const struct WarbandGame *game,
                                  struct WarbandEvent *events,
                                  size_t capacity,
                                  size_t *count);

// The version of the rules. Peers and recordings agree only under the same one.
uint32_t warband_rules_version(void);

// Starts a scenario.
WarbandStatus warband_game_new(const struct WarbandScenario *scenario, struct WarbandGame **game);

// Frees a game.
void warband_game_free(struct WarbandGame *game);

// Advances it by one tick.
WarbandStatus warband_step(struct WarbandGame *game);

// How it stands.
WarbandStatus warband_info(const struct WarbandGame *game, struct WarbandInfo *info);

// A digest of its whole state, which is the same on every platform.
WarbandStatus warband_hash(const struct WarbandGame *game, uint64_t *hash);

// Sets the work a tick of A*, in expansions, and of flow fields, in cells. With 0 a budget suits the
// number of units.
WarbandStatus warband_set_budgets(struct WarbandGame *game,
                                  uint32_t path,
                                  uint32_t field);

// Gives a unit or a squad an order. Its id comes back in the one event that reports its end.
WarbandStatus warband_order(struct WarbandGame *game,
                            struct WarbandActor actor,
                            const struct WarbandOrder *order,
                            uint64_t *id);

// Gives any units an order, as a player does: squads are split where they must be, and stand side by
// side. Units that are gone or cannot obey are left out.
WarbandStatus warband_order_selection(struct WarbandGame *game,
                                      const uint64_t *units,
                                      size_t length,
                                      const struct WarbandOrder *order);

// Takes one order out of a queue.
WarbandStatus warband_cancel(struct WarbandGame *game, struct WarbandActor actor, uint64_t order);

// The ids of the orders of a unit or a squad, the running one first.
WarbandStatus warband_read_orders(const struct WarbandGame *game,
                                  struct WarbandActor actor,
                                  uint64_t *orders,
                                  size_t capacity,
                                  size_t *count);

// Reads a scenario file, or a bare `.map`.
WarbandStatus warband_scenario_load(const char *path, struct WarbandScenario **scenario);

// Reads the text of one. The files that it names are looked for in `folder`, which may be empty.
WarbandStatus warband_scenario_parse(const char *toml,
                                     const char *folder,
                                     struct WarbandScenario **scenario);

// A map with nothing on it, from `width` times `height` symbols, row by row: `.` is ground, `S` swamp,
// `W` water, `T` trees and `@` rock.
WarbandStatus warband_scenario_from_terrain(const uint8_t *symbols,
                                            int32_t width,
                                            int32_t height,
                                            struct WarbandScenario **scenario);

// Gives it the built-in kinds and those of the text of a kinds file, with its terrains and classes, in
// place of all that it had.
WarbandStatus warband_scenario_set_kinds(struct WarbandScenario *scenario,
                                         const char *toml);

// Seeds its random numbers.
WarbandStatus warband_scenario_set_seed(struct WarbandScenario *scenario, uint64_t seed);

// For how many ticks `warband run` would play it.
WarbandStatus warband_scenario_ticks(const struct WarbandScenario *scenario, uint32_t *ticks);

// Frees a scenario.
void warband_scenario_free(struct WarbandScenario *scenario);

// Makes one unit in a squad of its own: a structure at the point, any other on the nearest free ground.
WarbandStatus warband_spawn_unit(struct WarbandGame *game,
                                 uint32_t kind,
                                 uint32_t team,
                                 struct WarbandVec2 at,
                                 uint64_t *id);

// Makes a squad in a WarbandFormation, on the free ground nearest to a point.
WarbandStatus warband_spawn_squad(struct WarbandGame *game,
                                  const struct WarbandTroop *troops,
                                  size_t length,
                                  uint32_t team,
                                  struct WarbandVec2 at,
                                  uint32_t formation,
                                  uint64_t *id);

// The first squad with a name.
WarbandStatus warband_squad_named(const struct WarbandGame *game,
                                  const char *name,
                                  uint64_t *squad);

// The ids of a squad's units.
WarbandStatus warband_read_members(const struct WarbandGame *game,
                                   uint64_t squad,
                                   uint64_t *units,
                                   size_t capacity,
                                   size_t *count);

// Takes units of one team out of their squads, and makes a new one of them.
WarbandStatus warband_form_squad(struct WarbandGame *game,
                                 const uint64_t *units,
                                 size_t length,
                                 uint64_t *id);

// Moves units into a squad of their team.
WarbandStatus warband_join_squad(struct WarbandGame *game,
                                 uint64_t squad,
                                 const uint64_t *units,
                                 size_t length);

// Gives a squad a WarbandFormation.
WarbandStatus warband_set_formation(struct WarbandGame *game, uint64_t squad, uint32_t formation);

// Gives a unit or a squad a WarbandStance.
WarbandStatus warband_set_stance(struct WarbandGame *game,
                                 struct WarbandActor actor,
                                 uint32_t stance);

// Marks a unit with a number of your own, which is saved, and comes with its death or removal.
WarbandStatus warband_set_tag(struct WarbandGame *game, uint64_t unit, uint64_t tag);

// Saves a game in memory.
WarbandStatus warband_save(const struct WarbandGame *game, struct WarbandBytes **save);

// Saves it in a file. If that fails, an older file of that name stays whole.
WarbandStatus warband_save_file(const struct WarbandGame *game, const char *path);

// Resumes a save.
WarbandStatus warband_load(const uint8_t *bytes, size_t length, struct WarbandGame **game);

// The same from a file.
WarbandStatus warband_load_file(const char *path, struct WarbandGame **game);

// Copies out the bytes of a save or a recording.
WarbandStatus warband_read_bytes(const struct WarbandBytes *source,
                                 uint8_t *bytes,
                                 size_t capacity,
                                 size_t *count);

// Frees them.
void warband_bytes_free(struct WarbandBytes *bytes);

// Takes a snapshot, for a rollback.
WarbandStatus warband_snapshot(const struct WarbandGame *game, struct WarbandSnapshot **snapshot);

// Goes back to one, which can be used again.
WarbandStatus warband_restore(struct WarbandGame *game, const struct WarbandSnapshot *snapshot);

// Frees one.
void warband_snapshot_free(struct WarbandSnapshot *snapshot);

// Records every input from now on, and a hash every so many ticks.
WarbandStatus warband_start_recording(struct WarbandGame *game, uint32_t check_every);

// Ends the recording.
WarbandStatus warband_stop_recording(struct WarbandGame *game, struct WarbandBytes **recording);

// Plays a recording, checks its hashes, and hands out the game as it ends.
WarbandStatus warband_replay(const uint8_t *bytes, size_t length, struct WarbandGame **game);

// One unit.
WarbandStatus warband_unit(const struct WarbandGame *game, uint64_t id, struct WarbandUnit *unit);

// Its tag, which is 0 unless one was set.
WarbandStatus warband_tag(const struct WarbandGame *game, uint64_t unit, uint64_t *tag);

// Whether terrain and structures leave it a way to a point.
WarbandStatus warband_can_reach(const struct WarbandGame *game,
                                uint64_t unit,
                                struct WarbandVec2 point,
                                bool *can);

// Every living unit, in the same order on every run.
WarbandStatus warband_read_units(const struct WarbandGame *game,
                                 struct WarbandUnit *units,
                                 size_t capacity,
                                 size_t *count);

// Only those that are new or may have changed, in the last step or through the calls around it. After
// a start, a load or a restore, read all.
WarbandStatus warband_read_changed_units(const struct WarbandGame *game,
                                         struct WarbandUnit *units,
                                         size_t capacity,
                                         size_t *count);

// Those that a team sees, its own too.
WarbandStatus warband_read_seen_units(const struct WarbandGame *game,
                                      uint32_t team,
                                      struct WarbandUnit *units,
                                      size_t capacity,
                                      size_t *count);

// Those whose centre is in an area.
WarbandStatus warband_read_units_in(const struct WarbandGame *game,
                                    struct WarbandArea area,
                                    struct WarbandUnit *units,
                                    size_t capacity,
                                    size_t *count);

// Those whose centre is within `reach` tiles of a point of the map.
WarbandStatus warband_read_units_near(const struct WarbandGame *game,
                                      struct WarbandVec2 point,
                                      float reach,
                                      struct WarbandUnit *units,
                                      size_t capacity,
                                      size_t *count);

// The shots in flight, oldest first.
WarbandStatus warband_read_projectiles(const struct WarbandGame *game,
                                       struct WarbandProjectile *projectiles,
                                       size_t capacity,
                                       size_t *count);

// The number of the kind with a name, such as `footman`.
WarbandStatus warband_kind_named(const struct WarbandGame *game, const char *name, uint32_t *kind);

// A kind's name, with the zero at its end.
WarbandStatus warband_read_kind_name(const struct WarbandGame *game,
                                     uint32_t kind,
                                     char *name,
                                     size_t capacity,
                                     size_t *count);

// A kind's figures.
WarbandStatus warband_kind(const struct WarbandGame *game,
                           uint32_t kind,
                           struct WarbandKind *figures);

// The symbol of each tile of the map, row by row.
WarbandStatus warband_read_terrain(const struct WarbandGame *game,
                                   uint8_t *symbols,
                                   size_t capacity,
                                   size_t *count);

// Turns an area into the terrain with a symbol. Units under a new wall are moved out.
WarbandStatus warband_paint(struct WarbandGame *game, struct WarbandArea area, uint8_t symbol);

// How many levels high the ground is at a point.
WarbandStatus warband_height_at(const struct WarbandGame *game,
                                struct WarbandVec2 point,
                                float *height);

// Whether a structure could stand at a point.
WarbandStatus warband_can_place(const struct WarbandGame *game,
                                uint32_t kind,
                                struct WarbandVec2 at,
                                bool *can);

// Whether one who stands at a point has a view of another.
WarbandStatus warband_has_line_of_sight(const struct WarbandGame *game,
                                        struct WarbandVec2 from,
                                        struct WarbandVec2 to,
                                        bool *has);

// Gives two different teams a WarbandRelation.
WarbandStatus warband_set_relation(struct WarbandGame *game,
                                   uint32_t one,
                                   uint32_t other,
                                   uint32_t relation);

// How two teams stand.
WarbandStatus warband_relation(const struct WarbandGame *game,
                               uint32_t one,
                               uint32_t other,
                               WarbandRelation *relation);

// Starts or stops keeping a team's fog of war. It is hashed, so all peers must keep the same ones.
WarbandStatus warband_track_fog(struct WarbandGame *game, uint32_t team, bool is_tracked);

// What a team whose fog is kept knows of each tile of an area, row by row.
WarbandStatus warband_read_fog(const struct WarbandGame *game,
                               uint32_t team,
                               struct WarbandArea area,
                               WarbandSight *tiles,
                               size_t capacity,
                               size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* WARBAND_H */
