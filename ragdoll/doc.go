// Package ragdoll describes a jointed figure as plain data and turns it into bodies and joints.
//
// A [Rig] is a list of named parts and the joints between them. [Humanoid] is the built-in one.
// [Rig.Place] puts a rig anywhere in the world, and [Rig.AddTo] also hands it to an engine.
//
// A [Figure] is a rig that can also be posed and drawn. Its [Skin] follows its bodies, a [LocalPose] says how each
// of its joints is turned, and a [Clip] is local poses over time. Both come from a [Model], which is a character as its artist
// made it, or are generated: see [HumanoidFigure]. Package autorig makes a figure of any model.
package ragdoll
