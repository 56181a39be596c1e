// Our own stand-in for what an export uses of URP's Core.hlsl, as on Direct3D when it draws into a texture.

#define half3 float3
#define UNITY_UV_STARTS_AT_TOP 1
#define UNITY_REVERSED_Z 1
#define UNITY_NEAR_CLIP_VALUE 1.0
#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define TEXTURE2D(name) Texture2D name
#define SAMPLER(name) SamplerState name
#define SAMPLE_TEXTURE2D(map, state, uv) map.Sample(state, uv)
#define SAMPLE_TEXTURE2D_LOD(map, state, uv, level) map.SampleLevel(state, uv, level)
#define FRONT_FACE_TYPE bool
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define IS_FRONT_VFACE(facing, front, back) ((facing) ? (front) : (back))
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_TRANSFER_INSTANCE_ID(input, output)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)

cbuffer Engine
{
    float4 model_rows[4];
    float4 view_rows[4];
    float4 projection_rows[4];
    // The main light, and then one lamp.
    float4 light_places[2];
    float4 light_colors[2];
    float4 ambient_colors[2];
    float4 _ScaledScreenParams;
    float4 _Time;
    float4 unity_FogColor;
    float4 _MainLightShadowmapSize;
};

#define ROWS(rows) float4x4(rows[0], rows[1], rows[2], rows[3])
#define UNITY_MATRIX_M ROWS(model_rows)
#define UNITY_MATRIX_V ROWS(view_rows)
#define UNITY_MATRIX_P ROWS(projection_rows)

struct InputData
{
    float3 positionWS;
    float2 normalizedScreenSpaceUV;
};

float4 TransformWorldToHClip(float3 position) { return mul(UNITY_MATRIX_P, mul(UNITY_MATRIX_V, float4(position, 1.0))); }
float2 GetNormalizedScreenSpaceUV(float4 place) { return place.xy / _ScaledScreenParams.xy; }
float ComputeFogFactor(float depth) { return 1.0; }
float InitializeInputDataFog(float4 position, float factor) { return factor; }
float3 MixFogColor(float3 color, float3 fog, float factor) { return lerp(fog, color, factor); }
float2 PackNormalOctQuadEncode(float3 normal) { return normal.xy; }
float3 PackFloat2To888(float2 pair) { return float3(pair, 0.0); }
