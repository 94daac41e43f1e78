namespace PrdTables
{
    // One roll of a list. Replays depend on the order of its draws.
    internal struct Drop_Roller<T>
    {
        private const uint Plain = 100;

        private readonly Drop_Group<T> group;
        private readonly uint luckyScale;
        private readonly global::System.Func<T, bool> allows;
        private readonly global::System.Action<T, uint> give;
        private ulong draws;

        internal Drop_Roller(Drop_Group<T> group, int luck, global::System.Func<T, bool> allows, ulong bits, global::System.Action<T, uint> give)
        {
            this.group = group;
            luckyScale = luck < -100 ? 0 : (uint)(100L + luck);
            this.allows = allows;
            this.give = give;
            draws = bits;
        }

        // The pick comes last, so a chain of picks is a loop and takes no stack.
        internal void Roll(int list)
        {
            while (true)
            {
                for (int own = group.First(list); own < group.FirstWeighted(list); own++)
                {
                    if (Drops(own) && IsAllowed(own)) Give(own);
                }
                int row = Pick(list);
                if (row < 0) return;
                bool isOnce = !group.Has(row, Drop_Group<T>.Rolled) && group.Low(row) == 1 && group.High(row) == 1;
                if (!isOnce || !group.Has(row, Drop_Group<T>.Table))
                {
                    Give(row);
                    return;
                }
                list = group.Target(row);
            }
        }

        private ulong Draw() => Arithmetic.Draw(ref draws);

        private uint Scale(int row) => group.Has(row, Drop_Group<T>.Lucky) ? luckyScale : Plain;

        private bool IsItem(int row) => group.Has(row, Drop_Group<T>.Item);

        private bool IsAllowed(int row) => allows == null || !IsItem(row) || allows(group.ItemAt(group.Target(row)));

        private bool Drops(int row)
        {
            if (group.Thresholds[row] == Arithmetic.Certain && !group.Has(row, Drop_Group<T>.Lucky)) return true;
            Wide_Sum drawn = new Wide_Sum(), limit = new Wide_Sum();
            drawn.Add(Draw() >> 1, Plain);
            limit.Add(group.Thresholds[row], Scale(row));
            return drawn.IsLess(limit);
        }

        // Each pick gives a row, or -1.
        private int Pick(int list)
        {
            int first = group.FirstWeighted(list), end = group.End(list);
            if (first == end) return -1;
            bool isScaled = group.HasLuck(list) && luckyScale != Plain;
            int row = isScaled ? PickOnce(list, false) : Row_Picks.Plain(group.Thresholds, first, end, Draw());
            return row < 0 || IsAllowed(row) ? row : PickOnce(list, true);
        }

        private int PickOnce(int list, bool isOfItems)
        {
            var choice = new Choice { Roller = this, IsOfItems = isOfItems };
            return PickScaled(list, ref choice);
        }

        private int PickScaled(int list, ref Choice choice) =>
            Row_Picks.Scaled(group.Thresholds, group.FirstWeighted(list), group.End(list), ref choice, Draw());

        private int Count(int row)
        {
            int low = group.Low(row), high = group.High(row);
            if (group.Has(row, Drop_Group<T>.Rolled)) return group.Counts[low].Roll(Draw());
            return low == high ? low : Uniform.Between(low, high, Draw());
        }

        private void Give(int row)
        {
            int count = Count(row), target = group.Target(row);
            if (IsItem(row))
            {
                if (count > 0) give(group.ItemAt(target), (uint)count);
            }
            else if (group.Has(row, Drop_Group<T>.Table))
            {
                for (; count > 0; count--) Roll(target);
            }
            else if (group.Has(row, Drop_Group<T>.Distinct))
            {
                GiveDistinct(target, count);
            }
        }

        private void GiveDistinct(int list, int count)
        {
            var choice = new Choice { Roller = this, IsOfItems = true };
            for (; count > 0; count--)
            {
                int row = PickScaled(list, ref choice);
                if (row < 0) return;
                choice.Taken.Add(row);
                Give(row);
            }
        }

        // What a pick is among: a list's weighted rows, or only its allowed items that are not taken.
        private struct Choice : Row_Scales
        {
            internal Drop_Roller<T> Roller;
            internal bool IsOfItems;
            internal Taken_Rows Taken;

            public uint Of(int row) =>
                !IsOfItems || (Roller.IsItem(row) && !Taken.Has(row) && Roller.IsAllowed(row)) ? Roller.Scale(row) : 0;
        }
    }
}
