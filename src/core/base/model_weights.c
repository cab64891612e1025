// Embeds the weights of the models that src/core evaluates.
#include "core/base/model_weights.h"

#include <string.h>

alignas(float) static const unsigned char CONTEXT[] = {
#embed "models/weights/context.f32"
};

alignas(float) static const unsigned char MISTAKES[] = {
#embed "models/weights/mistakes.f32"
};

alignas(float) static const unsigned char NOTES[] = {
#embed "models/weights/notes.f32"
};

alignas(float) static const unsigned char MESHES[] = {
#embed "models/weights/meshes.f32"
};

alignas(float) static const unsigned char PLAUSIBILITY[] = {
#embed "models/weights/plausibility.f32"
};

alignas(float) static const unsigned char STRUCTURE[] = {
#embed "models/weights/structure.i8"
};

alignas(float) static const unsigned char STRUCTURE_GATE[] = {
#embed "models/weights/structure_gate.i8"
};

static const struct {
    const char *name;
    model_weights weights;
} FILES[] = {
    {"context.f32", {CONTEXT, sizeof CONTEXT}},
    {"meshes.f32", {MESHES, sizeof MESHES}},
    {"plausibility.f32", {PLAUSIBILITY, sizeof PLAUSIBILITY}},
    {"mistakes.f32", {MISTAKES, sizeof MISTAKES}},
    {"notes.f32", {NOTES, sizeof NOTES}},
    {"structure.i8", {STRUCTURE, sizeof STRUCTURE}},
    {"structure_gate.i8", {STRUCTURE_GATE, sizeof STRUCTURE_GATE}},
};

model_weights get_model_weights(const char *file_name)
{
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++)
        if (strcmp(FILES[i].name, file_name) == 0)
            return FILES[i].weights;
    return (model_weights){};
}
