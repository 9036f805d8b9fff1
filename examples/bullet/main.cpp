// A character in a world that Bullet owns. It pushes crates, rides a lift, opens a door, is
// shoved by a falling boulder, and crosses terrain. Prints what happened, and fails if any of it
// did not.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <vector>

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

#include "bullet_source.h"

namespace {

constexpr double dt = 1.0 / 60;
constexpr amble_vec3 up = {0, 1, 0}, east = {1, 0, 0}, stay = {0, 0, 0};

amble_world *createWorld() {
    amble_world *world;
    check(amble_world_create(nullptr, &world));
    return world;
}

// A floor of triangles, a character at the origin, and whatever bodies a scene adds.
class Game {
  public:
    Game() {
        btVector3 corners[] = {{-30, 0, -30}, {-30, 0, 30}, {30, 0, 30}, {30, 0, -30}};
        level.addTriangle(corners[0], corners[1], corners[2]);
        level.addTriangle(corners[0], corners[2], corners[3]);
        add(std::make_unique<btBvhTriangleMeshShape>(&level, true), {0, 0, 0}, 0);

        amble_character_def def = amble_character_defaults();
        def.position = {0, def.settings.skin, 0};
        def.settings.walk_speed = 2;
        check(amble_character_create(world.get(), &def, &character));
    }

    ~Game() {
        if (hinge) physics.removeConstraint(hinge.get());
        for (auto &body : bodies) source.remove(*body);
    }

    btRigidBody &add(std::unique_ptr<btCollisionShape> shape, const btVector3 &position,
                     btScalar mass, int flags = 0) {
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape.get());
        if (mass > 0) shape->calculateLocalInertia(mass, info.m_localInertia);
        info.m_startWorldTransform.setOrigin(position);
        shapes.push_back(std::move(shape));
        btRigidBody &body = *bodies.emplace_back(std::make_unique<btRigidBody>(info));
        if (flags) body.setCollisionFlags(flags);
        source.add(body);
        return body;
    }

    btRigidBody &addBox(const btVector3 &half, const btVector3 &position, btScalar mass,
                        int flags = 0) {
        return add(std::make_unique<btBoxShape>(half), position, mass, flags);
    }

    btHingeConstraint &hang(btRigidBody &door, const btVector3 &pivot) {
        hinge = std::make_unique<btHingeConstraint>(door, pivot, btVector3(0, 1, 0));
        physics.addConstraint(hinge.get());
        return *hinge;
    }

    // One frame, in the order that docs/host-engine.md gives.
    void tick(amble_vec3 wish) {
        physics.stepSimulation(btScalar(dt), 0);
        check(amble_world_advance(world.get(), dt));
        source.publishMotion();
        amble_input input{};
        input.wish = wish;
        check(amble_walk(world.get(), character, &input, dt, &result));
        BulletSource::applyImpulses(result.move, up);
        if (result.move.overlap || result.move.position.y < 0) faults++;
    }

    void run(int ticks, amble_vec3 wish) {
        while (ticks-- > 0) tick(wish);
    }

    amble_walk_result result{};
    int faults = 0; // ticks that ended inside something, or under the floor

  private:
    btTriangleMesh level;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    std::unique_ptr<btHingeConstraint> hinge;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld physics{&dispatcher, &broadphase, &solver, &configuration};

    std::unique_ptr<amble_world, void (*)(amble_world *)> world{createWorld(), amble_world_destroy};
    BulletSource source{physics, world.get()};
    amble_character_id character{};
};

bool pushCrates(Game &game) {
    btRigidBody &first = game.addBox({0.5, 0.4F, 0.8F}, {2, 0.4F, 0}, 20);
    btRigidBody &second = game.addBox({0.5, 0.4F, 0.8F}, {3.5, 0.4F, 0}, 20);
    game.run(180, east);
    double firstMoved = first.getCenterOfMassPosition().x() - 2;
    double secondMoved = second.getCenterOfMassPosition().x() - 3.5;
    std::printf("crates: pushed %.2f m and %.2f m\n", firstMoved, secondMoved);
    return firstMoved > 2 && secondMoved > 1.5 && game.result.move.position.x < 2 + firstMoved;
}

bool rideLift(Game &game) {
    btRigidBody &lift =
        game.addBox({1, 0.1F, 1}, {2, 0.1F, 0}, 0, btCollisionObject::CF_KINEMATIC_OBJECT);
    lift.setActivationState(DISABLE_DEACTIVATION);
    game.run(60, east);
    game.run(10, stay);
    amble_vec3 boarded = game.result.move.position;
    bool carried = true;
    for (int tick = 0; tick < 120; tick++) {
        lift.getWorldTransform().getOrigin() += btVector3(0, 1.5, 0.5) * btScalar(dt);
        game.tick(stay);
        carried = carried && game.result.move.ground.surface.owner.user == &lift;
    }
    double rose = game.result.move.position.y - boarded.y;
    double across = game.result.move.position.z - boarded.z;
    std::printf("lift: carried %.2f m up and %.2f m across\n", rose, across);
    return carried && std::abs(rose - 3) < 1e-3 && std::abs(across - 1) < 1e-3;
}

bool openDoor(Game &game) {
    game.addBox({0.1F, 1.5, 4}, {2, 1.5, -4.8F}, 0);
    game.addBox({0.1F, 1.5, 4}, {2, 1.5, 4.65F}, 0);
    btRigidBody &door = game.addBox({0.04F, 1, 0.6F}, {2, 1.05F, 0}, 15);
    door.setDamping(0, 0.9F);
    btHingeConstraint &hinge = game.hang(door, {0, 0, -0.6F});
    btScalar closed = hinge.getHingeAngle();
    hinge.setLimit(closed - btRadians(100), closed + btRadians(100));
    double degrees = 0; // the widest that it has been
    for (int tick = 0; tick < 180; tick++) {
        game.tick(east);
        btScalar open = btDegrees(btNormalizeAngle(hinge.getHingeAngle() - closed));
        degrees = std::max(degrees, double(std::abs(open)));
    }
    double beyond = game.result.move.position.x - 2;
    std::printf("door: opened %.0f degrees, and walked %.2f m beyond it\n", degrees, beyond);
    return degrees > 60 && beyond > 2;
}

bool beShoved(Game &game) {
    btRigidBody &boulder = game.add(std::make_unique<btSphereShape>(1), {-1, 4, 0}, 2000);
    bool pushed = false;
    for (int tick = 0; tick < 120; tick++) {
        game.tick(stay);
        const amble_move_result &move = game.result.move;
        for (uint32_t i = 0; i < move.contact_count; i++) {
            const amble_contact &contact = move.contacts[i];
            if (contact.kind == AMBLE_CONTACT_PUSHED && contact.surface.owner.user == &boulder) {
                pushed = true;
            }
        }
    }
    // The boulder's side comes down 0.3 m inside where the character's was.
    double shoved = game.result.move.position.x;
    std::printf("boulder: shoved %.2f m aside\n", shoved);
    return pushed && shoved > 0.29 && game.result.move.grounded;
}

// A ridge 1 m high from x = 1 to 9, then an endless plane that rises by 1 in 4 from x = 10.
bool crossTerrain(Game &game) {
    constexpr int side = 9;
    static float heights[side][side];
    for (auto &row : heights) {
        for (int x = 0; x < side; x++) row[x] = 1 - std::abs(float(x) - 4) / 4;
    }
    game.add(std::make_unique<btHeightfieldTerrainShape>(side, side, &heights[0][0], 0.0F, 1.0F, 1,
                                                         false),
             {5, 0.5, 0.25}, 0);
    game.add(std::make_unique<btStaticPlaneShape>(btVector3(-1, 4, 0).normalized(), 0), {10, 0, 0},
             0);
    double ridge = 0;
    for (int tick = 0; tick < 270; tick++) {
        game.tick(east);
        ridge = std::max(ridge, game.result.move.position.y);
    }
    game.run(150, east);
    amble_vec3 end = game.result.move.position;
    std::printf("terrain: over a ridge of %.2f m, and %.2f m up a slope\n", ridge, end.y);
    return std::abs(ridge - 1) < 0.03 && end.x > 13.9 && std::abs(end.y - (end.x - 10) / 4) < 0.03;
}

// A cone rises under the character, which rests a skin above the tip as Bullet sees it.
bool standOnCone(Game &game) {
    game.run(1, stay);
    btRigidBody &cone = game.add(std::make_unique<btConeShape>(1, 0.2F), {0, -0.2F, 0}, 0,
                                 btCollisionObject::CF_KINEMATIC_OBJECT);
    cone.setActivationState(DISABLE_DEACTIVATION);
    for (int tick = 0; tick < 60; tick++) {
        cone.getWorldTransform().getOrigin() += btVector3(0, 0.01F, 0);
        game.tick(stay);
    }
    const auto &shape = static_cast<const btConvexShape &>(*cone.getCollisionShape());
    double tip = (cone.getWorldTransform() * shape.localGetSupportingVertex({0, 1, 0})).y();
    double gap = game.result.move.position.y - tip;
    std::printf("cone: lifted to %.3f m above its tip\n", gap);
    return std::abs(gap - 0.01) < 1e-4;
}

} // namespace

int main() try {
    int failures = 0;
    for (auto scene : {pushCrates, rideLift, openDoor, beShoved, crossTerrain, standOnCone}) {
        Game game;
        if (scene(game) && game.faults == 0) continue;
        std::printf("  that is not what should happen (%d ticks with a fault)\n", game.faults);
        failures++;
    }
    return failures > 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
