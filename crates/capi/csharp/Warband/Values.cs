// Short ways to make the plain structs. What has none here is made by setting its fields.
#nullable enable

namespace Warband
{
    public partial struct Vec2
    {
        /// <summary>A point or a direction, in tiles.</summary>
        public Vec2(float x, float y) => (this.x, this.y) = (x, y);
    }

    public partial struct Area
    {
        /// <summary>A rectangle of whole tiles.</summary>
        public Area(int x, int y, int width, int height) => (this.x, this.y, this.width, this.height) = (x, y, width, height);
    }

    public partial struct Troop
    {
        /// <summary>So many of a kind.</summary>
        public Troop(uint kind, uint count) => (this.kind, this.count) = (kind, count);
    }

    public partial struct Actor
    {
        /// <summary>One unit.</summary>
        public static Actor Unit(ulong id) => new() { id = id };

        /// <summary>A squad as a whole.</summary>
        public static Actor Squad(ulong id) => new() { id = id, is_squad = 1 };
    }

    public partial struct Order
    {
        /// <summary>Cancel every order.</summary>
        public static Order Stop => new() { order_type = (uint)OrderType.Stop };

        /// <summary>Stand, and strike what is in reach.</summary>
        public static Order Hold => new() { order_type = (uint)OrderType.Hold };

        /// <summary>Go there and ignore enemies.</summary>
        public static Order MoveTo(Vec2 point) => new() { order_type = (uint)OrderType.Move, point = point };

        /// <summary>Go there, fighting what is met.</summary>
        public static Order AttackMoveTo(Vec2 point) => new() { order_type = (uint)OrderType.AttackMove, point = point };

        /// <summary>Fight back and forth between here and there.</summary>
        public static Order Patrol(Vec2 point) => new() { order_type = (uint)OrderType.Patrol, point = point };

        /// <summary>Fight a unit or a squad.</summary>
        public static Order Attack(Actor target) => new() { order_type = (uint)OrderType.Attack, target = target };

        /// <summary>Stay near one.</summary>
        public static Order Follow(Actor target) => new() { order_type = (uint)OrderType.Follow, target = target };

        /// <summary>The same order at another place in the queue.</summary>
        public readonly Order Queued(Queueing place = Queueing.Append)
        {
            var order = this;
            order.queueing = (uint)place;
            return order;
        }
    }

    public partial struct Modifier
    {
        /// <summary>Multiplies a figure for a time.</summary>
        public static Modifier Times(Stat stat, float factor, float seconds = float.PositiveInfinity) => new() { stat = (uint)stat, factor = factor, seconds = seconds };

        /// <summary>Adds to a figure for a time.</summary>
        public static Modifier Plus(Stat stat, float bonus, float seconds = float.PositiveInfinity) => new() { stat = (uint)stat, factor = 1, bonus = bonus, seconds = seconds };
    }

    public partial struct Effect
    {
        /// <summary>Takes health.</summary>
        public static Effect Damage(ulong unit, float amount, ulong source = Game.None) => new() { effect_type = (uint)EffectType.Damage, unit = unit, amount = amount, other = Actor.Unit(source) };

        /// <summary>Gives health.</summary>
        public static Effect Heal(ulong unit, float amount) => new() { effect_type = (uint)EffectType.Heal, unit = unit, amount = amount };

        /// <summary>Takes a unit out of the game.</summary>
        public static Effect Remove(ulong unit) => new() { effect_type = (uint)EffectType.Remove, unit = unit };

        /// <summary>Changes a figure of one unit.</summary>
        public static Effect Modify(ulong unit, Modifier modifier) => new() { effect_type = (uint)EffectType.Modify, unit = unit, modifier = modifier };

        /// <summary>The same for all units of a team and a kind.</summary>
        public static Effect Upgrade(uint team, uint kind, Modifier modifier) => new() { effect_type = (uint)EffectType.Upgrade, team = team, kind = kind, modifier = modifier };
    }
}
