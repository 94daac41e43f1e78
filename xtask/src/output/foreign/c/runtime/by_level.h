/// A drop list whose rows depend on the level.
typedef struct prd_drop_list_by_level {
    /// A hash of the list at every level.
    uint64_t digest;
    prd_drop_start start;
} prd_drop_list_by_level;

/// A player list whose rows depend on the level.
typedef struct prd_player_list_by_level {
    /// A hash of the list at every level.
    uint64_t digest;
    prd_drop_start start;
} prd_player_list_by_level;

// FNV-1a, over the 8 bytes of each.
static inline uint64_t prd_digest_at(uint64_t digest, uint64_t level) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (int byte = 0; byte < 16; byte++) hash = (hash ^ (((byte < 8 ? digest : level) >> (byte % 8 * 8)) & 0xff)) * UINT64_C(0x100000001b3);
    return hash;
}

/// The list at that level, which reaches nested tables too. Any level is valid.
static inline prd_drop_list prd_drop_list_at(const prd_drop_list_by_level *list, uint32_t level) {
    const prd_drop_list at = {prd_digest_at(list->digest, level), {list->start.group, list->start.index, level}};
    return at;
}

/// The same, for a list that remembers the player.
static inline prd_player_list prd_player_list_at(const prd_player_list_by_level *list, uint32_t level) {
    const prd_player_list at = {prd_digest_at(list->digest, level), {list->start.group, list->start.index, level}};
    return at;
}
