#nullable enable
using System;

namespace Warband
{
    // A read fills the start of a span and returns that part. It throws if the span is too short.
    public sealed unsafe partial class Game
    {
        /// <summary>Every living unit. <see cref="Info"/> says how many there are.</summary>
        public Span<Unit> ReadUnits(Span<Unit> into)
        {
            nuint count;
            fixed (Unit* first = into) Check(Native.warband_read_units(Raw, first, (nuint)into.Length, &count));
            return into.Slice(0, (int)count);
        }

        /// <summary>Only those that are new or may have changed since the step before.</summary>
        public Span<Unit> ReadChangedUnits(Span<Unit> into)
        {
            nuint count;
            fixed (Unit* first = into) Check(Native.warband_read_changed_units(Raw, first, (nuint)into.Length, &count));
            return into.Slice(0, (int)count);
        }

        /// <summary>Those that a team sees.</summary>
        public Span<Unit> ReadSeenUnits(uint team, Span<Unit> into)
        {
            nuint count;
            fixed (Unit* first = into) Check(Native.warband_read_seen_units(Raw, team, first, (nuint)into.Length, &count));
            return into.Slice(0, (int)count);
        }

        /// <summary>Those in an area.</summary>
        public Span<Unit> ReadUnitsIn(Area area, Span<Unit> into)
        {
            nuint count;
            fixed (Unit* first = into) Check(Native.warband_read_units_in(Raw, area, first, (nuint)into.Length, &count));
            return into.Slice(0, (int)count);
        }

        /// <summary>Those near a point.</summary>
        public Span<Unit> ReadUnitsNear(Vec2 point, float reach, Span<Unit> into)
        {
            nuint count;
            fixed (Unit* first = into) Check(Native.warband_read_units_near(Raw, point, reach, first, (nuint)into.Length, &count));
            return into.Slice(0, (int)count);
        }

        /// <summary>The shots in flight.</summary>
        public Span<Projectile> ReadProjectiles(Span<Projectile> into)
        {
            nuint count;
            fixed (Projectile* first = into) Check(Native.warband_read_projectiles(Raw, first, (nuint)into.Length, &count));
            return into.Slice(0, (int)count);
        }

        /// <summary>What happened in the last step.</summary>
        public Span<GameEvent> ReadEvents(Span<GameEvent> into)
        {
            nuint count;
            fixed (GameEvent* first = into) Check(Native.warband_read_events(Raw, first, (nuint)into.Length, &count));
            return into.Slice(0, (int)count);
        }

        /// <summary>The ids of the units of a squad.</summary>
        public Span<ulong> ReadMembers(ulong squad, Span<ulong> into)
        {
            nuint count;
            fixed (ulong* first = into) Check(Native.warband_read_members(Raw, squad, first, (nuint)into.Length, &count));
            return into.Slice(0, (int)count);
        }

        /// <summary>The ids of the orders in a queue.</summary>
        public Span<ulong> ReadOrders(Actor actor, Span<ulong> into)
        {
            nuint count;
            fixed (ulong* first = into) Check(Native.warband_read_orders(Raw, actor, first, (nuint)into.Length, &count));
            return into.Slice(0, (int)count);
        }

        /// <summary>The symbol of each tile, row by row.</summary>
        public Span<byte> ReadTerrain(Span<byte> into)
        {
            nuint count;
            fixed (byte* first = into) Check(Native.warband_read_terrain(Raw, first, (nuint)into.Length, &count));
            return into.Slice(0, (int)count);
        }

        /// <summary>What a team knows of each tile of an area, row by row.</summary>
        public Span<Sight> ReadFog(uint team, Area area, Span<Sight> into)
        {
            nuint count;
            fixed (Sight* first = into) Check(Native.warband_read_fog(Raw, team, area, first, (nuint)into.Length, &count));
            return into.Slice(0, (int)count);
        }

        /// <summary>One unit.</summary>
        public Unit GetUnit(ulong id)
        {
            Unit unit;
            Check(Native.warband_unit(Raw, id, &unit));
            return unit;
        }

        /// <summary>Your mark on a unit.</summary>
        public ulong GetTag(ulong unit)
        {
            ulong tag;
            Check(Native.warband_tag(Raw, unit, &tag));
            return tag;
        }

        /// <summary>The figures of a kind.</summary>
        public Kind GetKind(uint kind)
        {
            Kind figures;
            Check(Native.warband_kind(Raw, kind, &figures));
            return figures;
        }

        /// <summary>The number of a kind, such as <c>footman</c>.</summary>
        public uint KindNamed(string name)
        {
            uint kind;
            fixed (byte* text = Utf8(name)) Check(Native.warband_kind_named(Raw, text, &kind));
            return kind;
        }

        /// <summary>The reverse.</summary>
        public string KindName(uint kind)
        {
            nuint length = 0;
            Native.warband_read_kind_name(Raw, kind, null, 0, &length);
            var name = new byte[(int)length];
            fixed (byte* first = name) Check(Native.warband_read_kind_name(Raw, kind, first, length, &length));
            return System.Text.Encoding.UTF8.GetString(name, 0, name.Length - 1);
        }

        /// <summary>The first squad with a name.</summary>
        public Actor SquadNamed(string name)
        {
            ulong id;
            fixed (byte* text = Utf8(name)) Check(Native.warband_squad_named(Raw, text, &id));
            return Actor.Squad(id);
        }

        /// <summary>How two teams stand to each other.</summary>
        public Relation GetRelation(uint one, uint other)
        {
            Relation relation;
            Check(Native.warband_relation(Raw, one, other, &relation));
            return relation;
        }

        /// <summary>How many levels high the ground is.</summary>
        public float HeightAt(Vec2 point)
        {
            float height;
            Check(Native.warband_height_at(Raw, point, &height));
            return height;
        }

        /// <summary>Whether a unit has a way to a point.</summary>
        public bool CanReach(ulong unit, Vec2 point)
        {
            bool can;
            Check(Native.warband_can_reach(Raw, unit, point, &can));
            return can;
        }

        /// <summary>Whether a structure could stand at a point.</summary>
        public bool CanPlace(uint kind, Vec2 at)
        {
            bool can;
            Check(Native.warband_can_place(Raw, kind, at, &can));
            return can;
        }

        /// <summary>Whether there is a view from one point to another.</summary>
        public bool HasLineOfSight(Vec2 from, Vec2 to)
        {
            bool has;
            Check(Native.warband_has_line_of_sight(Raw, from, to, &has));
            return has;
        }
    }
}
