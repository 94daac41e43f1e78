namespace PrdTables
{
    // What a player's luck, filter and memory make of the rows. None of this takes a draw.
    internal struct Drop_Player<T>
    {
        internal const uint Plain = 100;

        internal readonly Drop_Group<T> Group;
        internal readonly uint LuckyScale;
        private readonly global::System.Collections.Generic.IDictionary<string, uint> memory;
        private readonly global::System.Func<T, bool> allows;

        internal Drop_Player(Drop_Group<T> group, global::System.Collections.Generic.IDictionary<string, uint> memory, int luck, global::System.Func<T, bool> allows)
        {
            Group = group;
            LuckyScale = luck < -100 ? 0 : (uint)(100L + luck);
            this.memory = memory;
            this.allows = allows;
        }

        internal uint Get(string counter)
        {
            uint value;
            return memory.TryGetValue(counter, out value) ? value : 0;
        }

        internal void Set(string counter, uint value)
        {
            if (value == 0) memory.Remove(counter);
            else memory[counter] = value;
        }

        // The list with rows that this one stands for. The level becomes the one that it passes on.
        internal int Resolve(int list, ref uint level)
        {
            while (Group.Is(list, Drop_Group<T>.Bands))
            {
                if (Group.Is(list, Drop_Group<T>.Fixed)) level = Group.Level(list);
                if (Group.Is(list, Drop_Group<T>.Counter)) level = Get(Group.Counters[Group.Level(list)]);
                list = Group.Target(Row_Picks.Plain(Group.Thresholds, Group.First(list), Group.End(list), level));
            }
            return list;
        }

        internal int TableOf(int row, uint level) => Resolve(Group.Target(row), ref level);

        internal uint Scale(int row) => Group.Has(row, Drop_Group<T>.Lucky) ? LuckyScale : Plain;

        internal bool IsItem(int row) => Group.Has(row, Drop_Group<T>.Item);

        internal bool HasFilter => allows != null;

        internal bool IsAllowed(int row) => !HasFilter || !IsItem(row) || allows(Group.ItemAt(Group.Target(row)));

        internal bool IsSpent(int row, uint level)
        {
            if (!Group.HasRule(row)) return false;
            Drop_Rule rule = Group.Rule(row);
            return (rule.Once != null && Get(rule.Once) != 0) || (rule.NoRepeats && !HasAnyLeft(TableOf(row, level), rule.Refills));
        }

        // Whether the table of a `no_repeats` row can give anything.
        internal bool HasAnyLeft(int list, bool afterRefill)
        {
            for (int row = Group.First(list); row < Group.End(list); row++)
            {
                if (Scale(row) > 0 && (afterRefill || !IsSpent(row, 0)) && IsAllowed(row)) return true;
            }
            return false;
        }

        internal void Refill(int list)
        {
            for (int row = Group.First(list); row < Group.End(list); row++)
            {
                if (IsAllowed(row)) Set(Group.Rule(row).Once, 0);
            }
        }

        // A guarantee is not used up on a flat table that has nothing to give.
        internal bool IsRefused(int row, uint level)
        {
            if (!Group.Has(row, Drop_Group<T>.Table | Drop_Group<T>.Distinct)) return !IsAllowed(row);
            Drop_Rule rule = Group.Rule(row);
            if ((rule.Curve == null && rule.Once == null) || Group.Is(Group.Target(row), Drop_Group<T>.Counter)) return false;
            int list = TableOf(row, level), first = Group.First(list), end = Group.End(list);
            for (int inner = first; inner < end; inner++)
            {
                if (IsAllowed(inner)) return false;
            }
            return first == Group.FirstWeighted(list) && first < end;
        }

        internal bool IsSkipped(int row, uint level) => IsSpent(row, level) || IsRefused(row, level);

        internal ulong Threshold(int row)
        {
            Drop_Rule rule = Group.Rule(row);
            return rule.Curve == null ? Group.Thresholds[row] : rule.Curve.Threshold(Get(rule.Misses));
        }

        internal void CountAttempt(Drop_Rule rule, bool isSuccess)
        {
            if (rule.Curve != null) Set(rule.Misses, Pity.MissesAfter(Get(rule.Misses), isSuccess));
        }

        internal void CountGift(Drop_Rule rule)
        {
            foreach (string counter in rule.Resets) Set(counter, 0);
            if (rule.Once != null) Set(rule.Once, 1);
            if (rule.Level != null) Set(rule.Level, rule.Moved(Get(rule.Level)));
        }
    }
}
