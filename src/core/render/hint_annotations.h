// The annotations of a hint.
#ifndef NINE_RENDER_HINT_ANNOTATIONS_H
#define NINE_RENDER_HINT_ANNOTATIONS_H

#include "core/render/annotations.h"

// Each level reveals more than the previous one.
typedef enum : uint8_t { HINT_WHERE = 1, HINT_TECHNIQUE, HINT_MOVE } hint_level;

typedef struct {
    hint_level level;
    int skip_count;        // the number of steps to skip, which the player has made without writing
    bool shows_candidates; // also draw the candidates of every empty cell
} hint_options;

// Adds the next hint for `state`, by tinting the cells to look at. HINT_MOVE also adds the digit
// that the step places, rings on its pattern or the arrows of its chain, and slashes on the
// candidates that it eliminates.
void annotate_hint(annotation_list *list, const puzzle_state *state, const hint_options *options);

#endif
