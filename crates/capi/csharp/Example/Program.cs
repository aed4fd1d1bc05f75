// Plays a scenario to its end and prints its hash, after a small skirmish that is set up in code.
using System;
using System.Linq;
using Warband;

Skirmish();

using var scenario = Scenario.Load(args.FirstOrDefault() ?? "maps/crossing.toml");
using var first = new Game(scenario);
Play(first, scenario.Ticks / 2);
using var game = Game.Load(first.Save());
using (var snapshot = game.TakeSnapshot())
{
    Play(game, scenario.Ticks);
    game.Restore(snapshot);
}
Play(game, scenario.Ticks);
Console.WriteLine($"{game.Hash():x16}");

static void Play(Game game, uint until)
{
    while (game.Info().tick < until) game.Step();
}

// Elves with better bows shoot some grunts.
static void Skirmish()
{
    using var field = Scenario.FromTerrain(Enumerable.Repeat((byte)'.', 32 * 16).ToArray(), width: 32);
    field.SetKinds("kinds.elf = { like = 'archer', speed = 4 }");
    using var game = new Game(field);
    var elf = game.KindNamed("elf");
    var elves = game.SpawnSquad(new[] { new Troop(elf, 12) }, team: 1, new Vec2(4, 8), Formation.Line);
    var grunts = game.SpawnSquad(new[] { new Troop(game.KindNamed("grunt"), 4) }, team: 2, new Vec2(28, 8));
    game.Apply(Effect.Upgrade(team: 1, elf, Modifier.Plus(Stat.Damage, 4)));
    var order = game.Give(elves, Order.Attack(grunts));

    var events = new GameEvent[256];
    for (var isOver = false; !isOver;)
    {
        game.Step();
        foreach (ref var happened in game.ReadEvents(events))
        {
            if (happened.event_type == EventType.Died)
            {
                Console.Error.WriteLine($"a {game.KindName(happened.kind)} falls at {happened.point.x:f1}, {happened.point.y:f1}");
            }
            isOver |= happened.event_type == EventType.OrderEnded && happened.id == order;
        }
    }
    Console.Error.WriteLine($"{game.ReadUnits(new Unit[game.Info().units]).Length} are left");
    try
    {
        game.Give(grunts, Order.Hold);
    }
    catch (WarbandException refusal) when (refusal.Status == Status.NotFound)
    {
        Console.Error.WriteLine($"and the dead take no orders: {refusal.Message}");
    }
}
