global using System.Numerics;
global using CreatorEngine;
