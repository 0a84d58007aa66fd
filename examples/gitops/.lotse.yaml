# The options of "lotse check" and "lotse fix" for this repository.
scopes: [clusters/*]
allKinds: true
render: true
