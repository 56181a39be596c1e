using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.Rendering;
using Debug = UnityEngine.Debug;
using Object = UnityEngine.Object;

namespace Celgraph
{
    /// <summary>
    /// Draws the selected material on Unity's sphere, has celgraph draw its look on the same mesh, and compares the two.
    /// It runs the program that the environment variable CELGRAPH names, or else the celgraph on the path.
    /// </summary>
    static class CelgraphComparison
    {
        const string Menu = "Assets/celgraph/Compare with celgraph render";
        const int Size = 256;
        const int Levels = 2;
        const float Bound = 99.5f;

        [MenuItem(Menu, true)]
        static bool CanCompare() => Selection.activeObject is Material material && material.HasProperty("_CelgraphSeconds");

        [MenuItem(Menu)]
        static void Compare()
        {
            Material material = new Material((Material)Selection.activeObject);
            string look = EditorUtility.OpenFilePanel("The look that this material was exported from", "", "ron");
            if (look.Length == 0 || !EditorSceneManager.SaveCurrentModifiedScenesIfUserWantsTo()) return;
            string folder = Directory.CreateDirectory(Path.GetFullPath("Temp/celgraph")).FullName;
            SceneSetup[] open = EditorSceneManager.GetSceneManagerSetup();
            EditorSceneManager.NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Single);
            try
            {
                GameObject model = GameObject.CreatePrimitive(PrimitiveType.Sphere);
                Mesh mesh = model.GetComponent<MeshFilter>().sharedMesh;
                Texture2D ours = DrawInCelgraph(look, mesh, folder);
                Texture2D theirs = DrawInUnity(model, mesh, material);
                File.WriteAllBytes(Path.Combine(folder, "unity.png"), theirs.EncodeToPNG());
                Report(ours.GetPixels32(), theirs.GetPixels32(), folder);
            }
            finally
            {
                if (open.Length > 0 && open.All(scene => scene.path.Length > 0)) EditorSceneManager.RestoreSceneManagerSetup(open);
            }
        }

        static Texture2D DrawInCelgraph(string look, Mesh mesh, string folder)
        {
            int[] indices = mesh.triangles;
            // celgraph's world is Unity's mirrored in x, which also turns the triangles over.
            File.WriteAllLines(Path.Combine(folder, "sphere.obj"), mesh.vertices.Select(at => FormattableString.Invariant($"v {-at.x} {at.y} {at.z}"))
                .Concat(mesh.normals.Select(normal => FormattableString.Invariant($"vn {-normal.x} {normal.y} {normal.z}")))
                .Concat(mesh.uv.Select(uv => FormattableString.Invariant($"vt {uv.x} {uv.y}")))
                .Concat(Enumerable.Range(0, indices.Length / 3).Select(face =>
                    "f " + string.Join(" ", new[] { 2, 1, 0 }.Select(corner => string.Format("{0}/{0}/{0}", indices[3 * face + corner] + 1))))));
            ProcessStartInfo start = new ProcessStartInfo(Environment.GetEnvironmentVariable("CELGRAPH") ?? "celgraph")
            {
                WorkingDirectory = folder, UseShellExecute = false, RedirectStandardError = true, CreateNoWindow = true,
            };
            string flags = $"--model sphere.obj --size {Size}x{Size} --samples 1 --no-shadows --background #000000 --view 0,0 --light -40,30 -o celgraph.png";
            foreach (string argument in new[] { "render", look }.Concat(flags.Split(' '))) start.ArgumentList.Add(argument);
            using (Process process = Process.Start(start))
            {
                string complaints = process.StandardError.ReadToEnd();
                process.WaitForExit();
                if (process.ExitCode != 0) throw new InvalidOperationException(complaints);
            }
            Texture2D picture = new Texture2D(Size, Size);
            picture.LoadImage(File.ReadAllBytes(Path.Combine(folder, "celgraph.png")));
            return picture;
        }

        static Texture2D DrawInUnity(GameObject model, Mesh mesh, Material material)
        {
            material.SetFloat("_CelgraphSeconds", 0f);
            material.SetVector("_CelgraphLow", mesh.bounds.min);
            material.SetVector("_CelgraphHigh", mesh.bounds.max);
            model.GetComponent<MeshFilter>().sharedMesh = CelgraphOutline.Smoothed(mesh);
            model.GetComponent<Renderer>().sharedMaterial = material;
            RenderSettings.ambientMode = AmbientMode.Flat;
            RenderSettings.ambientLight = Color.black;
            Light sun = new GameObject("Sun").AddComponent<Light>();
            sun.type = LightType.Directional;
            sun.transform.forward = -(Quaternion.Euler(-30f, 40f, 0f) * Vector3.forward);

            Camera camera = new GameObject("Camera").AddComponent<Camera>();
            float radius = mesh.vertices.Max(at => at.magnitude);
            camera.transform.SetPositionAndRotation(Vector3.forward * (1.15f * radius / Mathf.Sin(15f * Mathf.Deg2Rad)), Quaternion.Euler(0f, 180f, 0f));
            camera.fieldOfView = 30f;
            camera.clearFlags = CameraClearFlags.SolidColor;
            camera.backgroundColor = Color.black;
            camera.allowMSAA = false;
            camera.allowHDR = false;
            RenderTexture target = new RenderTexture(Size, Size, 24, RenderTextureFormat.ARGB32, RenderTextureReadWrite.sRGB);
            camera.targetTexture = target;
            bool wasAsynchronous = ShaderUtil.allowAsyncCompilation;
            ShaderUtil.allowAsyncCompilation = false;
            camera.Render();
            ShaderUtil.allowAsyncCompilation = wasAsynchronous;

            Texture2D picture = new Texture2D(Size, Size, TextureFormat.RGB24, false);
            RenderTexture.active = target;
            picture.ReadPixels(new Rect(0, 0, Size, Size), 0, 0);
            RenderTexture.active = null;
            camera.targetTexture = null;
            Object.DestroyImmediate(target);
            return picture;
        }

        static void Report(Color32[] ours, Color32[] theirs, string folder)
        {
            int onModel = ours.Count(pixel => pixel.r + pixel.g + pixel.b > 0);
            int differing = ours.Zip(theirs, (a, b) => Mathf.Max(Math.Abs(a.r - b.r), Math.Abs(a.g - b.g), Math.Abs(a.b - b.b))).Count(gap => gap > Levels);
            float percent = 100f - 100f * differing / Math.Max(onModel, 1);
            string message = $"{percent:F2} % of the model's pixels are within {Levels} levels, and {Bound} % should be. Both pictures are in {folder}.";
            if (percent >= Bound) Debug.Log(message);
            else Debug.LogError(message);
        }
    }
}
