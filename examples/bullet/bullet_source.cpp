#include "bullet_source.h"

#include <cstring>
#include <stdexcept>
#include <string>
#include <vector>

#include <LinearMath/btAabbUtil2.h>

void check(amble_status status) {
    if (status) throw std::runtime_error(status->message);
}

namespace {

amble_vec3 toAmble(const btVector3 &v) { return {v.x(), v.y(), v.z()}; }

amble_pose toAmble(const btTransform &transform) {
    btQuaternion q = transform.getRotation();
    return {toAmble(transform.getOrigin()), {q.x(), q.y(), q.z(), q.w()}};
}

btVector3 toBullet(amble_vec3 v) { return {btScalar(v.x), btScalar(v.y), btScalar(v.z)}; }

btQuaternion toBullet(amble_quat q) {
    return {btScalar(q.x), btScalar(q.y), btScalar(q.z), btScalar(q.w)};
}

// A piece's id is the number of its child or mesh part, above the number of its triangle. Bullet
// numbers a height field's triangles by column and row instead.
constexpr int triangleBits = 21, rowBits = 16;
constexpr uint32_t mostParts = 1U << (32 - triangleBits);

// An endless plane is served as a box of this half size.
constexpr double planeReach = 65536;

// Throws for a shape that cannot be served.
uint32_t countParts(const btCollisionShape &shape) {
    switch (shape.getShapeType()) {
    case COMPOUND_SHAPE_PROXYTYPE: {
        const auto &compound = static_cast<const btCompoundShape &>(shape);
        uint32_t parts = 0;
        for (int i = 0; i < compound.getNumChildShapes(); i++) {
            const btCollisionShape &child = *compound.getChildShape(i);
            if (child.getShapeType() == TERRAIN_SHAPE_PROXYTYPE) {
                throw std::invalid_argument("a height field must be a body of its own");
            }
            parts += countParts(child);
        }
        return parts;
    }
    case TRIANGLE_MESH_SHAPE_PROXYTYPE: {
        const auto &mesh = static_cast<const btBvhTriangleMeshShape &>(shape);
        return uint32_t(mesh.getMeshInterface()->getNumSubParts());
    }
    case SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE:
        return countParts(
            *static_cast<const btScaledBvhTriangleMeshShape &>(shape).getChildShape());
    case TERRAIN_SHAPE_PROXYTYPE:
    case STATIC_PLANE_PROXYTYPE:
    case BOX_SHAPE_PROXYTYPE:
    case SPHERE_SHAPE_PROXYTYPE:
    case CAPSULE_SHAPE_PROXYTYPE:
    case CYLINDER_SHAPE_PROXYTYPE:
    case CONE_SHAPE_PROXYTYPE:
    case CONVEX_HULL_SHAPE_PROXYTYPE: return 1;
    default: throw std::invalid_argument(std::string("cannot serve the shape ") + shape.getName());
    }
}

// Hands the pieces of one body to the sink.
class PieceWriter : btTriangleCallback {
  public:
    PieceWriter(amble_sink *into, const btVector3 &boxMin, const btVector3 &boxMax)
        : sink(into), min(boxMin), max(boxMax) {}

    void write(const btCollisionObject &body) {
        bodyToWorld = body.getWorldTransform();
        write(*body.getCollisionShape(), btTransform::getIdentity());
    }

  private:
    void write(const btCollisionShape &shape, const btTransform &toBody) {
        if (shape.isCompound()) {
            const auto &compound = static_cast<const btCompoundShape &>(shape);
            for (int i = 0; i < compound.getNumChildShapes(); i++) {
                write(*compound.getChildShape(i), toBody * compound.getChildTransform(i));
            }
        } else if (shape.isConcave() && shape.getShapeType() != STATIC_PLANE_PROXYTYPE) {
            writeTriangles(static_cast<const btConcaveShape &>(shape), toBody);
        } else {
            writeConvex(shape, toBody);
        }
    }

    void writeTriangles(const btConcaveShape &shape, const btTransform &toBody) {
        btVector3 localMin, localMax;
        btTransformAabb(min, max, 0, (bodyToWorld * toBody).inverse(), localMin, localMax);
        meshToBody = toBody;
        indexBits = shape.getShapeType() == TERRAIN_SHAPE_PROXYTYPE ? rowBits : triangleBits;
        shape.processAllTriangles(this, localMin, localMax);
        nextPart += countParts(shape);
    }

    void processTriangle(btVector3 *triangle, int part, int index) override {
        amble_vec3 corners[3];
        for (int i = 0; i < 3; i++) corners[i] = toAmble(meshToBody * triangle[i]);
        uint32_t id = (nextPart + uint32_t(part)) << indexBits | uint32_t(index);
        amble_sink_triangle(sink, id, corners, 0);
    }

    // Amble's round shapes lie along Y.
    static void setRound(amble_source_convex &convex, amble_convex_kind kind, int axis,
                         btScalar radius, btScalar height) {
        amble_vec3 along = {double(axis == 0), double(axis == 1), double(axis == 2)};
        convex.pose.rotation =
            amble_quat_multiply(convex.pose.rotation, amble_quat_between({0, 1, 0}, along));
        convex.kind = kind;
        convex.radius = radius;
        convex.height = height;
    }

    void writeConvex(const btCollisionShape &shape, const btTransform &toBody) {
        amble_source_convex convex = amble_source_convex_defaults();
        convex.id = nextPart++ << triangleBits;
        convex.pose = toAmble(toBody);
        std::vector<amble_vec3> points;
        if (auto *box = dynamic_cast<const btBoxShape *>(&shape)) {
            convex.half = toAmble(box->getHalfExtentsWithMargin());
        } else if (auto *sphere = dynamic_cast<const btSphereShape *>(&shape)) {
            setRound(convex, AMBLE_CONVEX_SPHERE, 1, sphere->getRadius(), 0);
        } else if (auto *capsule = dynamic_cast<const btCapsuleShape *>(&shape)) {
            setRound(convex, AMBLE_CONVEX_CAPSULE, capsule->getUpAxis(), capsule->getRadius(),
                     2 * (capsule->getHalfHeight() + capsule->getRadius()));
        } else if (auto *cylinder = dynamic_cast<const btCylinderShape *>(&shape)) {
            int axis = cylinder->getUpAxis();
            setRound(convex, AMBLE_CONVEX_CYLINDER, axis, cylinder->getRadius(),
                     2 * cylinder->getHalfExtentsWithMargin()[axis]);
        } else if (auto *cone = dynamic_cast<const btConeShape *>(&shape)) {
            setRound(convex, AMBLE_CONVEX_CONE, cone->getConeUpIndex(), cone->getRadius(),
                     cone->getHeight());
            convex.margin = cone->getMargin(); // outside a cone, though inside a box or a cylinder
        } else if (auto *hull = dynamic_cast<const btConvexHullShape *>(&shape)) {
            for (int i = 0; i < hull->getNumPoints(); i++) {
                points.push_back(toAmble(hull->getScaledPoint(i)));
            }
            convex.kind = AMBLE_CONVEX_HULL;
            convex.points = {points.data(), points.size(), 0, AMBLE_DOUBLE};
            convex.radius = hull->getMargin();
        } else if (auto *plane = dynamic_cast<const btStaticPlaneShape *>(&shape)) {
            amble_quat turn = amble_quat_between({0, 1, 0}, toAmble(plane->getPlaneNormal()));
            amble_vec3 centre =
                amble_rotate(turn, {0, double(plane->getPlaneConstant()) - planeReach, 0});
            convex.pose = {amble_pose_to_world(convex.pose, centre),
                           amble_quat_multiply(convex.pose.rotation, turn)};
            convex.half = {planeReach, planeReach, planeReach};
        }
        amble_sink_convex(sink, &convex);
    }

    amble_sink *sink;
    btVector3 min, max;
    btTransform bodyToWorld, meshToBody;
    uint32_t nextPart = 0;
    int indexBits = triangleBits;
};

template <typename Visit> struct BodyVisitor : btBroadphaseAabbCallback {
    explicit BodyVisitor(Visit function) : visit(function) {}
    bool process(const btBroadphaseProxy *proxy) override {
        return visit(*static_cast<const btCollisionObject *>(proxy->m_clientObject));
    }
    Visit visit;
};

// No point of a body has come further than this on the last tick.
btScalar travelOf(const amble_source_body &body, const btCollisionShape &shape) {
    btQuaternion turn =
        toBullet(body.pose.rotation) * toBullet(body.previous_pose.rotation).inverse();
    btScalar chord = 2 * btVector3(turn.x(), turn.y(), turn.z()).length();
    return toBullet(body.pose.position).distance(toBullet(body.previous_pose.position)) +
           chord * shape.getAngularMotionDisc();
}

void applyImpulse(const amble_owner &owner, const btVector3 &impulse, amble_vec3 point) {
    if (!owner.body) return;
    auto *body = static_cast<btRigidBody *>(owner.user);
    body->activate();
    body->applyImpulse(impulse, toBullet(point) - body->getCenterOfMassPosition());
}

} // namespace

BulletSource::BulletSource(btDynamicsWorld &host, amble_world *ambleWorld)
    : physics(host), world(ambleWorld) {
    amble_source_def def = amble_source_defaults();
    def.gather = gather;
    def.context = this;
    check(amble_source_create(world, &def, &source));
}

BulletSource::~BulletSource() { amble_collider_destroy(world, source); }

void BulletSource::reportChange(const btVector3 &min, const btVector3 &max) {
    check(amble_source_changed(world, source, {toAmble(min), toAmble(max)}));
}

void BulletSource::add(btRigidBody &body) {
    if (countParts(*body.getCollisionShape()) > mostParts) {
        throw std::invalid_argument("a body may have at most 2048 children and mesh parts");
    }
    physics.addRigidBody(&body);
    Track &track = tracks[&body];
    track.body = amble_source_body_defaults();
    track.body.id = ++lastId;
    track.body.pose = toAmble(body.getWorldTransform());
    track.body.mass = body.getMass();
    track.body.user = &body;
    if (!body.hasContactResponse()) track.body.role = AMBLE_ROLE_SENSOR;
    body.getAabb(track.min, track.max);
    reportChange(track.min, track.max);
}

void BulletSource::remove(btRigidBody &body) {
    const Track &track = tracks.at(&body);
    btVector3 travel(longestTravel, longestTravel, longestTravel);
    reportChange(track.min - travel, track.max + travel);
    tracks.erase(&body);
    physics.removeRigidBody(&body);
}

void BulletSource::publishMotion() {
    physics.updateAabbs(); // A step leaves the broad phase as it was before the bodies moved.
    longestTravel = 0;
    for (auto &[object, track] : tracks) {
        amble_source_body &body = track.body;
        bool wasMoving = body.moving;
        body.previous_pose = body.pose;
        body.pose = toAmble(object->getWorldTransform());
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): any changed bit counts as motion
        body.moving = std::memcmp(&body.pose, &body.previous_pose, sizeof body.pose) != 0;
        if (!body.moving && !wasMoving) continue;

        btScalar travel = travelOf(body, *object->getCollisionShape());
        longestTravel = btMax(longestTravel, travel);
        object->getCollisionShape()->getAabb(object->getWorldTransform(), track.min, track.max);
        btVector3 margin(travel, travel, travel);
        reportChange(track.min - margin, track.max + margin);
    }
}

void BulletSource::gather(void *context, amble_aabb box, amble_sink *sink) {
    const auto &self = *static_cast<const BulletSource *>(context);
    // Whatever passed through the box on this tick is still within its travel of it.
    btVector3 margin(self.longestTravel, self.longestTravel, self.longestTravel);
    btVector3 min = toBullet(box.min) - margin;
    btVector3 max = toBullet(box.max) + margin;
    BodyVisitor visitor([&](const btCollisionObject &object) {
        auto found = self.tracks.find(&object);
        if (found == self.tracks.end()) return true;
        if (!amble_sink_body(sink, &found->second.body)) return false;
        PieceWriter(sink, min, max).write(object);
        return true;
    });
    self.physics.getBroadphase()->aabbTest(min, max, visitor);
}

void BulletSource::applyImpulses(const amble_move_result &move, amble_vec3 up) {
    for (uint32_t i = 0; i < move.push_count; i++) {
        const amble_push &push = move.pushes[i];
        applyImpulse(push.owner, toBullet(push.impulse), push.point);
    }
    if (move.weight > 0) {
        applyImpulse(move.ground.surface.owner, toBullet(up) * btScalar(-move.weight),
                     move.ground.point);
    }
}
