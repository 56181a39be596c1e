// Our own stand-in for what an export uses of URP's Lighting.hlsl: a sun without a shadow map, and a lamp that never fades.

struct Light
{
    float3 direction;
    float3 color;
    float distanceAttenuation;
    float shadowAttenuation;
};

static const float4x4 _MainLightWorldToShadow[5] = { (float4x4)1.0, (float4x4)1.0, (float4x4)1.0, (float4x4)1.0, (float4x4)1.0 };

Light LightAt(uint index, float3 position)
{
    Light light;
    light.direction = normalize(light_places[index].xyz - position * light_places[index].w + 1e-20);
    light.color = light_colors[index].rgb;
    light.distanceAttenuation = 1.0;
    light.shadowAttenuation = 1.0;
    return light;
}

Light GetMainLight() { return LightAt(0u, float3(0.0, 0.0, 0.0)); }
Light GetAdditionalLight(uint index, float3 position) { return LightAt(index + 1u, position); }
float3 SampleSH(float3 normal) { return lerp(ambient_colors[1].rgb, ambient_colors[0].rgb, 0.5 * normal.y + 0.5); }
float ComputeCascadeIndex(float3 position) { return 0.0; }
float4 TransformWorldToShadowCoord(float3 position) { return float4(position, 0.0); }
float MainLightRealtimeShadow(float4 place) { return 1.0; }
float GetMainLightShadowFade(float3 position) { return 0.0; }

#define MAX_VISIBLE_LIGHTS 256u
#ifdef _CLUSTER_LIGHT_LOOP
    #define USE_CLUSTER_LIGHT_LOOP 1
    #define URP_FP_DIRECTIONAL_LIGHTS_COUNT 0u
    int GetAdditionalLightsCount() { return 0; }
    #define LIGHT_LOOP_BEGIN(count) { uint lightIndex = 0u; if (inputData.normalizedScreenSpaceUV.x >= 0.0) {
    #define LIGHT_LOOP_END } }
#else
    #define USE_CLUSTER_LIGHT_LOOP 0
    int GetAdditionalLightsCount() { return 1; }
    #define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0u; lightIndex < count; lightIndex++) {
    #define LIGHT_LOOP_END }
#endif
