using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Celgraph
{
    /// <summary>Feeds the celgraph materials below it the head's axes and the model's box, and smooths their outlines.</summary>
    [ExecuteAlways]
    public sealed class CelgraphCharacter : MonoBehaviour
    {
        static readonly int HeadForward = Shader.PropertyToID("_CelgraphHeadForward");
        static readonly int HeadUp = Shader.PropertyToID("_CelgraphHeadUp");
        static readonly int HeadPosition = Shader.PropertyToID("_CelgraphHeadPosition");
        static readonly int Low = Shader.PropertyToID("_CelgraphLow");
        static readonly int High = Shader.PropertyToID("_CelgraphHigh");

        public Transform head;
        [Tooltip("In the head bone's own space. Reset takes both from the model as it stands.")]
        public Vector3 forward = Vector3.forward;
        public Vector3 up = Vector3.up;

        Renderer[] renderers = new Renderer[0];
        Bounds[] boxes = new Bounds[0];
        readonly List<Material> materials = new List<Material>();
        MaterialPropertyBlock block;

        void Reset()
        {
            head = GetComponentsInChildren<Transform>().FirstOrDefault(bone => bone.name.ToLowerInvariant().EndsWith("head"));
            if (head == null) return;
            forward = head.InverseTransformDirection(transform.forward);
            up = head.InverseTransformDirection(transform.up);
        }

        void OnEnable()
        {
            block = new MaterialPropertyBlock();
            renderers = GetComponentsInChildren<Renderer>(true)
                .Where(renderer => renderer.sharedMaterials.Any(material => material != null && material.HasProperty(Low)))
                .ToArray();
            boxes = renderers.Select(BoxInSpaceOf).ToArray();
            if (!Application.IsPlaying(this)) return;
            foreach (Renderer renderer in renderers)
            {
                renderer.SetPropertyBlock(null);
                if (renderer is SkinnedMeshRenderer skinned) skinned.sharedMesh = CelgraphOutline.Smoothed(skinned.sharedMesh);
                else if (renderer.TryGetComponent(out MeshFilter filter)) filter.sharedMesh = CelgraphOutline.Smoothed(filter.sharedMesh);
            }
        }

        void LateUpdate()
        {
            for (int index = 0; index < renderers.Length; index++)
            {
                if (renderers[index] == null) continue;
                // In play mode each renderer has materials of its own, since a block would keep it out of the SRP Batcher.
                if (Application.IsPlaying(this))
                {
                    renderers[index].GetMaterials(materials);
                    foreach (Material material in materials) Feed(material.SetVector, boxes[index]);
                }
                else
                {
                    Feed(block.SetVector, boxes[index]);
                    renderers[index].SetPropertyBlock(block);
                }
            }
        }

        void Feed(System.Action<int, Vector4> set, Bounds box)
        {
            set(Low, box.min);
            set(High, box.max);
            if (head == null) return;
            set(HeadForward, head.TransformVector(forward));
            set(HeadUp, head.TransformVector(up));
            set(HeadPosition, head.position);
        }

        Bounds BoxInSpaceOf(Renderer one)
        {
            IEnumerable<Vector3> corners = renderers.SelectMany(renderer => Enumerable.Range(0, 8).Select(corner =>
            {
                Vector3 side = new Vector3(corner & 1, (corner >> 1) & 1, corner >> 2);
                return renderer.localToWorldMatrix.MultiplyPoint3x4(renderer.localBounds.min + Vector3.Scale(renderer.localBounds.size, side));
            }));
            return GeometryUtility.CalculateBounds(corners.ToArray(), one.worldToLocalMatrix);
        }
    }
}
