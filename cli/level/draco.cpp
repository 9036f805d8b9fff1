#include <draco/compression/decode.h>

extern "C" {
#include "level/draco.h"
}

struct DracoMesh : draco::Mesh {};

DracoMesh *draco_decode(const char *bytes, size_t size, size_t *points, size_t *corners) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes, size);
    auto mesh = std::make_unique<DracoMesh>();
    if (!draco::Decoder().DecodeBufferToGeometry(&buffer, mesh.get()).ok()) return nullptr;
    /* The file's accessors say what is normalized. */
    for (int i = 0; i < mesh->num_attributes(); i++) mesh->attribute(i)->set_normalized(false);
    *points = mesh->num_points();
    *corners = size_t{3} * mesh->num_faces();
    return mesh.release();
}

bool draco_copy(const DracoMesh *mesh, long id, size_t width, double *numbers) {
    for (draco::FaceIndex face(0); id < 0 && face < mesh->num_faces(); ++face) {
        for (draco::PointIndex corner : mesh->face(face)) *numbers++ = corner.value();
    }
    const draco::PointAttribute *values = id < 0 ? nullptr : mesh->GetAttributeByUniqueId(id);
    for (draco::PointIndex point(0); values && point < mesh->num_points(); ++point) {
        values->ConvertValue(values->mapped_index(point), width, numbers + width * point.value());
    }
    return id < 0 || values;
}

void draco_free(DracoMesh *mesh) { delete mesh; }
