// Bullet's btKinematicCharacterController, on a ghost object and a btBvhTriangleMeshShape.
#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <cmath>
#include <memory>
#include <vector>

#include "peers/adapter.hpp"

namespace {

// Bullet's defaults (0.04 and 0.2) let the body sink in by design, which would count as faults.
constexpr btScalar ALLOWED_SWEEP_PENETRATION = 0.0001F;
constexpr btScalar ALLOWED_PENETRATION = 0.0005F;

// onGround() means "the vertical speed is 0", so an exact 0 at the top of a jump is kept from it.
constexpr double LEAST_VERTICAL_SPEED = 1e-4;

btVector3 centre_of(amble_vec3 feet) {
    return {btScalar(feet.x), btScalar(feet.y + BODY_HEIGHT / 2), btScalar(feet.z)};
}

struct Controller : btKinematicCharacterController {
    using btKinematicCharacterController::btKinematicCharacterController;

    // Bullet applies gravity itself, so it is handed the speed from before this tick's gravity.
    void set_vertical_speed(double speed) {
        if (std::fabs(speed) < LEAST_VERTICAL_SPEED) speed = -LEAST_VERTICAL_SPEED;
        m_verticalVelocity = btScalar(speed + GRAVITY / TICK_RATE);
        m_jumpAxis = m_up; // these two are what jump() would set
        m_wasJumping |= speed > 0;
    }
};

struct Character {
    Character(btCollisionWorld &into, btConvexShape &shape, amble_vec3 feet)
        : world(into), controller(&ghost, &shape, BODY_STEP, btVector3(0, 1, 0)) {
        ghost.setCollisionShape(&shape);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        controller.setGravity(btVector3(0, -GRAVITY, 0));
        controller.setFallSpeed(1000);
        controller.setMaxSlope(BODY_MAX_SLOPE);
        controller.setMaxPenetrationDepth(ALLOWED_PENETRATION);
        controller.warp(centre_of(feet)); // also undoes the constructor's turn from Z up to Y up
        world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter,
                                 btBroadphaseProxy::StaticFilter);
    }
    ~Character() { world.removeCollisionObject(&ghost); }

    btCollisionWorld &world;
    btPairCachingGhostObject ghost;
    Controller controller;
};

class BulletWorld {
  public:
    explicit BulletWorld(size_t count) : characters(count) {
        broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs);
        world.getDispatchInfo().m_allowedCcdPenetration = ALLOWED_SWEEP_PENETRATION;
    }

    void build(const Level &level) {
        btIndexedMesh part;
        part.m_numTriangles = int(level.triangle_count);
        part.m_triangleIndexBase = reinterpret_cast<const unsigned char *>(level.indices);
        part.m_triangleIndexStride = sizeof(uint32_t[3]);
        part.m_numVertices = int(level.vertex_count);
        part.m_vertexBase = reinterpret_cast<const unsigned char *>(level.coordinates);
        part.m_vertexStride = sizeof(float[3]);
        part.m_vertexType = PHY_FLOAT;
        triangles.addIndexedMesh(part);
        bool fits_quantized_tree = level.triangle_count < size_t(1) << (31 - MAX_NUM_PARTS_IN_BITS);
        mesh = std::make_unique<btBvhTriangleMeshShape>(&triangles, fits_quantized_tree);
        ground.setCollisionShape(mesh.get());
        world.addCollisionObject(&ground, btBroadphaseProxy::StaticFilter,
                                 btBroadphaseProxy::CharacterFilter);
    }

    void spawn(size_t index, amble_vec3 feet) {
        characters[index] = std::make_unique<Character>(world, capsule, feet);
    }

    void teleport(size_t index, amble_vec3 feet) {
        characters[index]->controller.warp(centre_of(feet));
        world.updateSingleAabb(&characters[index]->ghost);
    }

    bool move(size_t index, const amble_vec3 &velocity, amble_vec3 &feet) {
        Controller &controller = characters[index]->controller;
        controller.setWalkDirection(
            {btScalar(velocity.x * TICK_SECONDS), 0, btScalar(velocity.z * TICK_SECONDS)});
        controller.set_vertical_speed(velocity.y);
        controller.updateAction(&world, TICK_SECONDS); // what stepSimulation calls
        const btVector3 &centre = characters[index]->ghost.getWorldTransform().getOrigin();
        feet = {centre.x(), centre.y() - BODY_HEIGHT / 2, centre.z()};
        return controller.onGround();
    }

  private:
    // In the order that lets each be destroyed before what it uses.
    btCapsuleShape capsule{BODY_RADIUS, BODY_HEIGHT - 2 * BODY_RADIUS};
    btTriangleIndexVertexArray triangles;
    std::unique_ptr<btBvhTriangleMeshShape> mesh;
    btCollisionObject ground;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btGhostPairCallback ghost_pairs;
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
    std::vector<std::unique_ptr<Character>> characters;
};

} // namespace

const Peer *peer_bullet() { return peer_of<BulletWorld>("bullet"); }
