#nullable enable
using System;

namespace Warband
{
    // All that changes a game.
    public sealed unsafe partial class Game
    {
        /// <summary>Makes one unit in a squad of its own, and returns its id.</summary>
        public ulong SpawnUnit(uint kind, uint team, Vec2 at)
        {
            ulong id;
            Check(Native.warband_spawn_unit(Raw, kind, team, at, &id));
            return id;
        }

        /// <summary>Makes a squad on the free ground nearest to a point.</summary>
        public Actor SpawnSquad(ReadOnlySpan<Troop> troops, uint team, Vec2 at, Formation formation = Formation.Box)
        {
            ulong id;
            fixed (Troop* first = troops) Check(Native.warband_spawn_squad(Raw, first, (nuint)troops.Length, team, at, (uint)formation, &id));
            return Actor.Squad(id);
        }

        /// <summary>Gives an order, and returns the id that the event of its end will have.</summary>
        public ulong Give(Actor actor, Order order)
        {
            ulong id;
            Check(Native.warband_order(Raw, actor, &order, &id));
            return id;
        }

        /// <summary>Gives any units an order, as a player does.</summary>
        public void Give(ReadOnlySpan<ulong> units, Order order)
        {
            fixed (ulong* first = units) Check(Native.warband_order_selection(Raw, first, (nuint)units.Length, &order));
        }

        /// <summary>Takes one order out of a queue.</summary>
        public void Cancel(Actor actor, ulong order) => Check(Native.warband_cancel(Raw, actor, order));

        /// <summary>Queues an effect or an upgrade for the next tick.</summary>
        public void Apply(Effect effect) => Check(Native.warband_apply(Raw, &effect));

        /// <summary>Makes a new squad of units of one team.</summary>
        public Actor FormSquad(ReadOnlySpan<ulong> units)
        {
            ulong id;
            fixed (ulong* first = units) Check(Native.warband_form_squad(Raw, first, (nuint)units.Length, &id));
            return Actor.Squad(id);
        }

        /// <summary>Moves units into a squad of their team.</summary>
        public void JoinSquad(ulong squad, ReadOnlySpan<ulong> units)
        {
            fixed (ulong* first = units) Check(Native.warband_join_squad(Raw, squad, first, (nuint)units.Length));
        }

        /// <summary>Changes the shape of a squad.</summary>
        public void SetFormation(ulong squad, Formation formation) => Check(Native.warband_set_formation(Raw, squad, (uint)formation));

        /// <summary>Changes when a unit or a squad fights.</summary>
        public void SetStance(Actor actor, Stance stance) => Check(Native.warband_set_stance(Raw, actor, (uint)stance));

        /// <summary>Marks a unit with a number of your own.</summary>
        public void SetTag(ulong unit, ulong tag) => Check(Native.warband_set_tag(Raw, unit, tag));

        /// <summary>Changes how two teams stand to each other.</summary>
        public void SetRelation(uint one, uint other, Relation relation) => Check(Native.warband_set_relation(Raw, one, other, (uint)relation));

        /// <summary>Turns an area into the terrain with a symbol.</summary>
        public void Paint(Area area, char symbol) => Check(Native.warband_paint(Raw, area, checked((byte)symbol)));

        /// <summary>Starts or stops keeping the fog of a team.</summary>
        public void TrackFog(uint team, bool isTracked) => Check(Native.warband_track_fog(Raw, team, isTracked));
    }
}
