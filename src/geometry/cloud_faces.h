/* Faces of the hull of a bare cloud of points, found where they are needed by gift wrapping. */
#ifndef AM_GEOMETRY_CLOUD_FACES_H
#define AM_GEOMETRY_CLOUD_FACES_H

#include "geometry/convex.h"

/* The plane of a face, in the solid's own frame. */
typedef void CloudFaceVisitor(void *context, Vec3 normal, double offset);

/* Visits each face that meets at the corner which is furthest along a unit direction. */
void am_cloud_faces(const Convex *cloud, Vec3 direction, CloudFaceVisitor *visit, void *context);

#endif
