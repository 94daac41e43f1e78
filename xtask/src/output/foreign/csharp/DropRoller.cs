namespace PrdTables
{
    // One roll of a list. Replays depend on the order of its draws.
    internal struct Drop_Roller<T>
    {
        private readonly Drop_Group<T> group;
        private readonly global::System.Action<T, uint> give;
        // A readonly struct would be copied for each call.
        private Drop_Player<T> player;
        private ulong draws;

        internal Drop_Roller(Drop_Player<T> player, ulong bits, global::System.Action<T, uint> give)
        {
            group = player.Group;
            this.player = player;
            this.give = give;
            draws = bits;
        }

        // The pick comes last, so a chain of picks is a loop and takes no stack.
        internal void Roll(int list, uint level)
        {
            while (true)
            {
                if (group.Is(list, Drop_Group<T>.Bands)) list = player.Resolve(list, ref level);
                for (int own = group.First(list); own < group.FirstWeighted(list); own++)
                {
                    if (group.HasRule(own) ? DropsByRule(own, level) : PassesChance(own) && player.IsAllowed(own)) Give(own, level);
                }
                int row = group.Is(list, Drop_Group<T>.Curves) ? PickInOrder(list, level) : Pick(list, level);
                if (row < 0) return;
                bool isSingle = !group.Has(row, Drop_Group<T>.Rolled) && group.Low(row) == 1 && group.High(row) == 1;
                if (!isSingle || !group.Has(row, Drop_Group<T>.Table) || group.HasRule(row))
                {
                    Give(row, level);
                    return;
                }
                list = group.Target(row);
            }
        }

        private ulong Draw() => Arithmetic.Draw(ref draws);

        private bool DropsByRule(int row, uint level)
        {
            if (player.IsSkipped(row, level)) return false;
            if (group.Rule(row).Curve == null) return PassesChance(row);
            ulong threshold = player.Threshold(row);
            bool drops = DrawsUnder(threshold, row) || threshold >= Arithmetic.Certain;
            player.CountAttempt(group.Rule(row), drops);
            return drops;
        }

        private bool PassesChance(int row) =>
            (group.Thresholds[row] == Arithmetic.Certain && !group.Has(row, Drop_Group<T>.Lucky)) || DrawsUnder(group.Thresholds[row], row);

        private bool DrawsUnder(ulong threshold, int row)
        {
            Wide_Sum drawn = new Wide_Sum(), limit = new Wide_Sum();
            drawn.Add(Draw() >> 1, Drop_Player<T>.Plain);
            limit.Add(threshold, player.Scale(row));
            return drawn.IsLess(limit);
        }

        // Each pick gives a row, or -1. In one with a curve, the rows take their chances in order.
        private int PickInOrder(int list, uint level)
        {
            int picked = -1, rest = -1;
            ulong left = Draw() >> 1;
            for (int row = group.FirstWeighted(list); row < group.End(list); row++)
            {
                if (player.IsSkipped(row, level)) continue;
                if (group.Rule(row).IsRest)
                {
                    rest = row;
                    continue;
                }
                if (picked < 0)
                {
                    ulong threshold = player.Threshold(row);
                    if (left < threshold) picked = row;
                    else left -= threshold;
                }
                player.CountAttempt(group.Rule(row), picked == row);
            }
            return picked < 0 ? rest : picked;
        }

        private int Pick(int list, uint level)
        {
            int first = group.FirstWeighted(list), end = group.End(list), rest = -1;
            if (first == end) return -1;
            bool isScaled = group.HasLuck(list) && player.LuckyScale != Drop_Player<T>.Plain;
            for (int each = first; each < end && group.Is(list, Drop_Group<T>.Spends); each++)
            {
                if (player.IsSpent(each, level)) isScaled = true;
                else if (group.Rule(each).IsRest) rest = each;
            }
            int row = isScaled ? PickOnce(list, level, rest, false) : Row_Picks.Plain(group.Thresholds, first, end, Draw());
            return row >= 0 && player.HasFilter && player.IsRefused(row, level) ? PickOnce(list, level, rest, true) : row;
        }

        private int PickOnce(int list, uint level, int rest, bool isOfItems)
        {
            var choice = new Choice { Player = player, Level = level, Rest = rest, IsOfItems = isOfItems };
            return PickScaled(list, ref choice);
        }

        private int PickScaled(int list, ref Choice choice)
        {
            int row = Row_Picks.Scaled(group.Thresholds, group.FirstWeighted(list), group.End(list), ref choice, Draw());
            return row < 0 ? row : choice.Heir(row);
        }

        private int Count(int row)
        {
            int low = group.Low(row), high = group.High(row);
            if (group.Has(row, Drop_Group<T>.Rolled)) return group.Counts[low].Roll(Draw());
            return low == high ? low : Uniform.Between(low, high, Draw());
        }

        private void Give(int row, uint level)
        {
            if (group.HasRule(row)) player.CountGift(group.Rule(row));
            int count = Count(row), target = group.Target(row);
            if (player.IsItem(row))
            {
                if (count > 0) give(group.ItemAt(target), (uint)count);
            }
            else if (group.Has(row, Drop_Group<T>.Table))
            {
                for (; count > 0 && MakeReady(row, level); count--) Roll(target, level);
            }
            else if (group.Has(row, Drop_Group<T>.Distinct))
            {
                GiveDistinct(player.TableOf(row, level), count);
            }
        }

        // Refills the row's table if that is due, and says whether to roll it.
        private bool MakeReady(int row, uint level)
        {
            Drop_Rule rule = group.Rule(row);
            if (!rule.NoRepeats || player.HasAnyLeft(player.TableOf(row, level), false)) return true;
            if (rule.Refills) player.Refill(player.TableOf(row, level));
            return rule.Refills;
        }

        private void GiveDistinct(int list, int count)
        {
            var choice = new Choice { Player = player, Rest = -1, IsOfItems = true };
            for (; count > 0; count--)
            {
                int row = PickScaled(list, ref choice);
                if (row < 0) return;
                choice.Taken.Add(row);
                Give(row, 0);
            }
        }

        // What a pick is among: a list's weighted rows, or only its allowed items that are not taken.
        private struct Choice : Row_Scales
        {
            internal Drop_Player<T> Player;
            internal uint Level;
            internal int Rest;
            internal bool IsOfItems;
            internal Taken_Rows Taken;

            // A spent row's share goes to the rest, which is -1 if there is none.
            internal int Heir(int row) => Player.IsSpent(row, Level) ? Rest : row;

            public uint Of(int row)
            {
                row = Heir(row);
                bool isIn = row >= 0 && (!IsOfItems || (Player.IsItem(row) && !Taken.Has(row) && Player.IsAllowed(row)));
                return isIn ? Player.Scale(row) : 0;
            }
        }
    }
}
