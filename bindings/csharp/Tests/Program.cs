using System.Reflection;

// With "scenario" this prints the common hashes. Otherwise it runs each public method of Tests.
if (args is ["scenario"])
{
    Console.WriteLine($"{Scenario.InSpace():x16} {Scenario.InPlane():x16}");
    return;
}
foreach (var test in typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static))
{
    test.Invoke(null, BindingFlags.DoNotWrapExceptions, null, null, null);
    Console.WriteLine($"ok {test.Name}");
}
