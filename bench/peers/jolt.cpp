// Jolt's CharacterVirtual::ExtendedUpdate, with the settings of its CharacterVirtualTest sample.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <vector>

#include "peers/adapter.hpp"

using namespace JPH;

namespace {

// Jolt holds the shape this far above GetPosition().
constexpr float PADDING = 0.02F;

// Jolt's globals must be set up before any of its objects is made.
struct Library {
    Library() {
        if (Factory::sInstance) return;
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory;
        RegisterTypes();
    }
};

class JoltWorld : Library {
  public:
    explicit JoltWorld(size_t count) : characters(count) {
        layers.MapObjectToBroadPhaseLayer(0, BroadPhaseLayer(0));
        physics.Init(16, 0, 16, 16, layers, broad_filter, pair_filter);
        update.mStickToFloorStepDown = Vec3(0, -BODY_SNAP, 0);
        update.mWalkStairsStepUp = Vec3(0, BODY_STEP, 0);
    }

    void build(const Level &level) {
        VertexList vertices;
        IndexedTriangleList triangles;
        vertices.reserve(level.vertex_count);
        triangles.reserve(level.triangle_count);
        for (size_t i = 0; i < 3 * level.vertex_count; i += 3)
            vertices.emplace_back(level.coordinates[i], level.coordinates[i + 1],
                                  level.coordinates[i + 2]);
        for (size_t i = 0; i < 3 * level.triangle_count; i += 3)
            triangles.emplace_back(level.indices[i], level.indices[i + 1], level.indices[i + 2], 0);
        auto mesh = MeshShapeSettings(std::move(vertices), std::move(triangles)).Create();
        if (mesh.HasError()) die("jolt: %s", mesh.GetError().c_str());
        BodyCreationSettings body(mesh.Get(), RVec3::sZero(), Quat::sIdentity(),
                                  EMotionType::Static, 0);
        physics.GetBodyInterface().CreateAndAddBody(body, EActivation::DontActivate);
        physics.OptimizeBroadPhase();
    }

    void spawn(size_t index, amble_vec3 feet) {
        CharacterVirtualSettings settings;
        settings.mShape = capsule;
        settings.mShapeOffset = Vec3(0, BODY_HEIGHT / 2, 0);
        settings.mMaxSlopeAngle = BODY_MAX_SLOPE;
        settings.mCharacterPadding = PADDING;
        settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
        settings.mSupportingVolume = Plane(Vec3::sAxisY(), -BODY_RADIUS); // the lower sphere alone
        characters[index] =
            new CharacterVirtual(&settings, position_of(feet), Quat::sIdentity(), &physics);
    }

    void teleport(size_t index, amble_vec3 feet) {
        characters[index]->SetPosition(position_of(feet));
        characters[index]->RefreshContacts({}, {}, {}, {}, scratch);
    }

    bool move(size_t index, const amble_vec3 &velocity, amble_vec3 &feet) {
        CharacterVirtual &character = *characters[index];
        character.SetLinearVelocity(Vec3(float(velocity.x), float(velocity.y), float(velocity.z)));
        character.ExtendedUpdate(TICK_SECONDS, Vec3(0, -GRAVITY, 0), update, {}, {}, {}, {},
                                 scratch);
        RVec3 position = character.GetPosition();
        feet = {position.GetX(), double(position.GetY()) + PADDING, position.GetZ()};
        return character.GetGroundState() == CharacterBase::EGroundState::OnGround;
    }

  private:
    static RVec3 position_of(amble_vec3 feet) {
        return {Real(feet.x), Real(feet.y - PADDING), Real(feet.z)};
    }

    TempAllocatorImpl scratch{16 << 20};
    BroadPhaseLayerInterfaceTable layers{1, 1};
    ObjectVsBroadPhaseLayerFilter broad_filter;
    ObjectLayerPairFilter pair_filter;
    PhysicsSystem physics;
    CharacterVirtual::ExtendedUpdateSettings update;
    Ref<Shape> capsule = new CapsuleShape(BODY_HEIGHT / 2 - BODY_RADIUS, BODY_RADIUS);
    std::vector<Ref<CharacterVirtual>> characters;
};

} // namespace

const Peer *peer_jolt() { return peer_of<JoltWorld>("jolt"); }
