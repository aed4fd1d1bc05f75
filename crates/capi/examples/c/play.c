// Plays a scenario to its end and prints its hash, after a small skirmish that is set up in code.
//
//     cargo build --release -p warband-capi
//     cc -I crates/capi/include crates/capi/examples/c/play.c target/release/libwarband_capi.a -lm -o play
//     ./play maps/crossing.toml

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "warband.h"

enum { SIDE = 32, MOST = 256 };

static void check(WarbandStatus status) {
    if (status != WARBAND_STATUS_OK) {
        fprintf(stderr, "error: %s\n", warband_last_error());
        exit(2);
    }
}

static WarbandActor muster(WarbandGame *game, const char *kind, uint32_t team, WarbandVec2 at) {
    WarbandTroop troop = {.count = 9};
    WarbandActor squad = {.is_squad = 1};
    check(warband_kind_named(game, kind, &troop.kind));
    check(warband_spawn_squad(game, &troop, 1, team, at, WARBAND_FORMATION_WEDGE, &squad.id));
    return squad;
}

// Knights go round a wall and fight some grunts.
static void skirmish(void) {
    uint8_t terrain[SIDE][SIDE];
    memset(terrain, '.', sizeof terrain);
    memset(terrain[SIDE / 2], '@', SIDE - 8);

    WarbandScenario *scenario;
    WarbandGame *game;
    check(warband_scenario_from_terrain(&terrain[0][0], SIDE, SIDE, &scenario));
    check(warband_game_new(scenario, &game));
    warband_scenario_free(scenario);

    WarbandActor knights = muster(game, "knight", 1, (WarbandVec2){6, 6});
    WarbandOrder attack = {.order_type = WARBAND_ORDER_TYPE_ATTACK};
    attack.target = muster(game, "grunt", 2, (WarbandVec2){6, 26});
    uint64_t order;
    check(warband_order(game, knights, &attack, &order));

    size_t count;
    for (bool is_over = false; !is_over;) {
        WarbandEvent events[MOST];
        check(warband_step(game));
        check(warband_read_events(game, events, MOST, &count));
        for (size_t nth = 0; nth < count; nth++) {
            is_over |= events[nth].event_type == WARBAND_EVENT_TYPE_ORDER_ENDED && events[nth].id == order;
        }
    }
    WarbandUnit units[MOST];
    check(warband_read_units(game, units, MOST, &count));
    for (size_t nth = 0; nth < count; nth++) {
        WarbandUnit *unit = &units[nth];
        fprintf(stderr, "unit %" PRIu64 " of team %d stands at %.1f, %.1f with %.0f health\n", unit->id,
                unit->team, unit->position.x, unit->position.y, unit->health);
    }
    warband_game_free(game);
}

// Gives the game up for one that is loaded from its save.
static WarbandGame *through_a_save(WarbandGame *game) {
    WarbandBytes *save;
    size_t length = 0;
    check(warband_save(game, &save));
    warband_game_free(game);
    warband_read_bytes(save, NULL, 0, &length);
    uint8_t *bytes = malloc(length);
    check(warband_read_bytes(save, bytes, length, &length));
    check(warband_load(bytes, length, &game));
    warband_bytes_free(save);
    free(bytes);
    return game;
}

int main(int argc, char **argv) {
    skirmish();

    WarbandScenario *scenario;
    WarbandGame *game;
    uint32_t ticks;
    check(warband_scenario_load(argc > 1 ? argv[1] : "maps/crossing.toml", &scenario));
    check(warband_scenario_ticks(scenario, &ticks));
    check(warband_game_new(scenario, &game));
    warband_scenario_free(scenario);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        game = tick == ticks / 2 ? through_a_save(game) : game;
        check(warband_step(game));
    }
    uint64_t hash;
    check(warband_hash(game, &hash));
    printf("%016" PRIx64 "\n", hash);
    warband_game_free(game);
    return 0;
}
