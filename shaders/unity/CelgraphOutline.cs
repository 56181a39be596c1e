using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Celgraph
{
    /// <summary>
    /// Adds the normals that keep an outline closed at hard edges. They lie in the last UV set, in tangent space and
    /// less 0, 0, 1, so they follow skinning.
    /// </summary>
    public static class CelgraphOutline
    {
        const int UvSet = 7;
        /// <summary>By this fourth number the shader knows them.</summary>
        const float Mark = 7f;

        static readonly Dictionary<Mesh, Mesh> Made = new Dictionary<Mesh, Mesh>();

        public static Mesh Smoothed(Mesh mesh)
        {
            if (mesh == null || mesh.HasVertexAttribute(VertexAttribute.TexCoord7)) return mesh;
            if (Made.TryGetValue(mesh, out Mesh known) && known != null) return known;
            if (!mesh.isReadable)
            {
                Debug.LogWarning($"The outline of {mesh.name} opens at hard edges. Turn on Read/Write for its model.", mesh);
                return mesh;
            }
            Mesh made = Object.Instantiate(mesh);
            if (!made.HasVertexAttribute(VertexAttribute.Normal)) made.RecalculateNormals();
            if (!made.HasVertexAttribute(VertexAttribute.Tangent)) made.RecalculateTangents();
            made.SetUVs(UvSet, Offsets(made));
            return Made[mesh] = made;
        }

        static Vector4[] Offsets(Mesh mesh)
        {
            Vector3[] positions = mesh.vertices, normals = mesh.normals;
            Vector4[] tangents = mesh.tangents;
            Dictionary<Vector3, Vector3> sums = SumNormals(positions, mesh.triangles);
            Vector4[] offsets = new Vector4[positions.Length];
            for (int index = 0; index < positions.Length; index++)
            {
                Vector3 normal = normals[index].normalized;
                Vector3 smooth = sums.TryGetValue(positions[index], out Vector3 sum) && sum != Vector3.zero ? sum.normalized : normal;
                Vector3 along = Vector3.ProjectOnPlane(tangents[index], normal).normalized;
                Vector3 across = Vector3.Cross(normal, along) * Mathf.Sign(tangents[index].w);
                offsets[index] = new Vector4(Vector3.Dot(smooth, along), Vector3.Dot(smooth, across), Vector3.Dot(smooth, normal) - 1f, Mark);
            }
            return offsets;
        }

        /// <summary>At each position, the normals of its triangles, weighted by their angles there.</summary>
        static Dictionary<Vector3, Vector3> SumNormals(Vector3[] positions, int[] indices)
        {
            Dictionary<Vector3, Vector3> sums = new Dictionary<Vector3, Vector3>();
            for (int corner = 0; corner < indices.Length; corner++)
            {
                int first = corner - corner % 3;
                Vector3 here = positions[indices[corner]];
                Vector3 next = (positions[indices[first + (corner + 1) % 3]] - here).normalized;
                Vector3 last = (positions[indices[first + (corner + 2) % 3]] - here).normalized;
                sums.TryGetValue(here, out Vector3 sum);
                sums[here] = sum + Vector3.Cross(next, last).normalized * Vector3.Angle(next, last);
            }
            return sums;
        }
    }
}
