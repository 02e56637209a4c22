package powershell

import (
	"strings"

	"hookmux/internal/command"
)

// cmdlet is a row of what is known about PowerShell's own commands. Its lists are separated
// by spaces, so that the table is constant data that costs nothing at start-up.
type cmdlet struct {
	name    string
	aliases string // in lower case, those of Windows included
	// parameters lists each with = if it takes a value. A | leads to its other names.
	parameters string
	positions  string // the parameters that need no name, in order
	does       action
	twin       string // the first words of its twin, where its action does not decide them
}

// action names what a cmdlet does.
type action uint8

const (
	informs action = iota // it changes no file, and shows no file's contents
	names                 // it gives a number, a date or the like
	echoes
	passes // it hands on its input
	selects
	filters
	iterates
	measures
	discards

	removes
	lists
	finds // it gives the files that it is given
	reads
	searches
	writes
	appends
	creates
	copies
	renames
	packs
	unpacks
	tests
	changesDir
	givesDir
	joinsPaths
	splitsPath
	makesTemporary

	downloads
	evaluates
	invokes
	starts
	getsProcesses
	stopsProcesses
	getsInstances // of WMI
	endsInstances
	queries
	actsAsTwin
	revealsSecret
	setsVariable
	setsAlias
	constructs
)

const (
	pathParameters = "Path= LiteralPath|PSPath|LP= "
	itemParameters = pathParameters + "Filter= Include= Exclude= Force Credential= "
	textParameters = itemParameters + "Encoding= AsByteStream Stream= "
	fileParameters = "Path|FilePath= LiteralPath|PSPath|LP= InputObject= Encoding= Append Force " +
		"NoClobber|NoOverwrite "
	webParameters = "Uri= OutFile= InFile= Method= Body= Form= Headers= ContentType= UserAgent= " +
		"TimeoutSec= Credential= Proxy= WebSession= Authentication= Token= MaximumRedirection= " +
		"UseBasicParsing PassThru SkipCertificateCheck SkipHttpErrorCheck UseDefaultCredentials"
	comparisons = "EQ NE Like NotLike Match NotMatch In NotIn Contains NotContains GT GE LT LE"
)

var cmdlets = [...]cmdlet{
	{
		"Remove-Item", "ri rm rmdir rd del erase",
		itemParameters + "Recurse Stream=", "Path", removes, "",
	},
	{
		"Get-ChildItem", "gci ls dir",
		pathParameters + "Filter= Include= Exclude= Force Recurse|s Depth= Name Directory|ad File|af " +
			"Hidden|ah|h System|as Attributes= FollowSymlink",
		"Path Filter", lists, "",
	},
	{"Get-Item", "gi", itemParameters + "Stream=", "Path", finds, ""},
	{"Resolve-Path", "rvpa", pathParameters + "Relative", "Path", finds, ""},
	{"Convert-Path", "cvpa", pathParameters, "Path", finds, ""},
	{
		"Get-Content", "gc cat type",
		textParameters + "TotalCount|First|Head= Tail|Last= ReadCount= Delimiter= Raw Wait",
		"Path", reads, "cat",
	},
	{
		"Import-Csv", "ipcsv",
		pathParameters + "Delimiter= Header= Encoding=", "Path Delimiter", reads, "cat",
	},
	{"Import-Clixml", "", pathParameters, "Path", reads, "cat"},
	{"Format-Hex", "fhx", pathParameters + "Count= Offset=", "Path", reads, "xxd"},
	{"Get-FileHash", "", pathParameters + "Algorithm=", "Path Algorithm", reads, "sha256sum"},
	{
		"Select-String", "sls",
		pathParameters + "Pattern= InputObject= Include= Exclude= Encoding= Context= SimpleMatch " +
			"CaseSensitive Quiet List NotMatch AllMatches Raw NoEmphasis",
		"Pattern Path", searches, "",
	},
	{"Set-Content", "", textParameters + "Value= NoNewline PassThru", "Path Value", writes, ""},
	{"Set-Item", "si", itemParameters + "Value= PassThru", "Path Value", writes, ""},
	{"Add-Content", "ac", textParameters + "Value= NoNewline PassThru", "Path Value", appends, ""},
	{"Clear-Content", "clc", itemParameters + "Stream=", "Path", writes, ""},
	{"Out-File", "", fileParameters + "Width= NoNewline", "Path Encoding", writes, ""},
	{"Tee-Object", "tee", fileParameters + "Variable=", "Path", writes, ""},
	{
		"Export-Csv", "epcsv",
		fileParameters + "Delimiter= NoTypeInformation", "Path Delimiter", writes, "",
	},
	{"Export-Clixml", "", fileParameters + "Depth=", "Path", writes, ""},
	{"New-Item", "ni", "Path= Name= ItemType|Type= Value|Target= Force", "Path", creates, ""},
	{"mkdir", "md", "Path= Name= ItemType|Type= Force", "Path", creates, "mkdir -p"},
	{
		"Copy-Item", "cpi cp copy", itemParameters + "Destination= Recurse Container PassThru",
		"Path Destination", copies, "cp",
	},
	{
		"Move-Item", "mi mv move",
		itemParameters + "Destination= PassThru", "Path Destination", copies, "mv",
	},
	{
		"Rename-Item", "rni ren",
		pathParameters + "NewName= Force PassThru", "Path NewName", renames, "mv",
	},
	{
		"Compress-Archive", "", pathParameters + "DestinationPath= CompressionLevel= Update Force",
		"Path DestinationPath", packs, "zip",
	},
	{
		"Expand-Archive", "",
		pathParameters + "DestinationPath= Force", "Path DestinationPath", unpacks, "unzip",
	},
	{"Test-Path", "", itemParameters + "PathType|Type= IsValid", "Path", tests, "test -e"},
	{"Set-Location", "sl cd chdir", pathParameters + "PassThru", "Path", changesDir, "cd"},
	{"Push-Location", "pushd", pathParameters + "PassThru StackName=", "Path", changesDir, "pushd"},
	{"Pop-Location", "popd", "PassThru StackName=", "", changesDir, "popd"},
	{"Get-Location", "gl pwd", "", "", givesDir, ""},
	{
		"Join-Path", "",
		"Path= ChildPath= AdditionalChildPath= Resolve", "Path ChildPath", joinsPaths, "",
	},
	{
		"Split-Path", "",
		pathParameters + "Parent Leaf LeafBase Extension Resolve", "Path", splitsPath, "",
	},
	{"New-TemporaryFile", "", "", "", makesTemporary, ""},

	{"Invoke-WebRequest", "iwr curl wget", webParameters, "Uri", downloads, "curl"},
	{"Invoke-RestMethod", "irm", webParameters, "Uri", downloads, "curl"},
	{"Invoke-Expression", "iex", "Command=", "Command", evaluates, ""},
	{
		"Invoke-Command", "icm", "ScriptBlock|Command= ArgumentList|Args= ComputerName|Cn= Session= " +
			"HostName= UserName= Credential= FilePath=", "ScriptBlock", invokes, "",
	},
	{"Start-Job", "sajb", "ScriptBlock|Command= ArgumentList|Args= Name=", "ScriptBlock", invokes, ""},
	{
		"Start-Process", "saps start",
		"FilePath|Path= ArgumentList|Args= WorkingDirectory= Verb= WindowStyle= Credential= " +
			"Environment= RedirectStandardOutput|RSO= RedirectStandardError|RSE= " +
			"RedirectStandardInput|RSI= Wait NoNewWindow|nnw PassThru",
		"FilePath ArgumentList", starts, "",
	},
	{"Get-Process", "gps ps", "Name|ProcessName= Id|PID= IncludeUserName", "Name", getsProcesses, ""},
	{
		"Stop-Process", "spps kill",
		"Id= Name|ProcessName= InputObject= Force PassThru", "Id", stopsProcesses, "",
	},
	{"Get-CimInstance", "gcim", "ClassName= Filter= Query=", "ClassName", getsInstances, ""},
	{"Get-WmiObject", "gwmi", "ClassName|Class= Filter= Query=", "ClassName", getsInstances, ""},
	{"Invoke-CimMethod", "icim", "MethodName|Name= InputObject=", "MethodName", endsInstances, ""},
	{"Remove-CimInstance", "rcim", "InputObject=", "InputObject", endsInstances, ""},
	{"Remove-WmiObject", "rwmi", "InputObject=", "", endsInstances, ""},
	{"Restart-Computer", "", "Force", "", actsAsTwin, "reboot"},
	{"Stop-Computer", "", "Force", "", actsAsTwin, "poweroff"},
	{"Format-Volume", "", "Force", "", actsAsTwin, "mkfs /dev/disk"},
	{"Clear-Disk", "", "RemoveData", "", actsAsTwin, "wipefs -a /dev/disk"},
	{"Initialize-Disk", "", "", "", actsAsTwin, "parted /dev/disk mklabel"},
	{"Remove-Partition", "", "", "", actsAsTwin, "parted /dev/disk rm"},
	{"Drop-Database", "", "", "", actsAsTwin, "dotnet ef database drop"},
	{"Publish-Module", "", "", "", actsAsTwin, "nuget push"},
	{"Publish-PSResource", "", "", "", actsAsTwin, "nuget push"},
	{"Remove-AzResourceGroup", "", "", "", actsAsTwin, "az group delete"},
	{"Remove-AzStorageAccount", "", "", "", actsAsTwin, "az storage account delete"},
	{"Remove-AzSqlDatabase", "", "", "", actsAsTwin, "az sql db delete"},
	{"Remove-AzVM", "", "", "", actsAsTwin, "az vm delete"},
	{"Remove-S3Bucket", "", "", "", actsAsTwin, "aws s3 rb"},
	{"Get-AzAccessToken", "", "", "", actsAsTwin, "az account get-access-token"},
	{"Get-AzKeyVaultSecret", "", "AsPlainText", "", revealsSecret, "az keyvault secret show"},
	{"Get-Secret", "", "AsPlainText", "", revealsSecret, "secret-tool lookup"},
	{
		"Invoke-Sqlcmd", "",
		"Query= InputFile= ServerInstance= Database= ConnectionString= Username= Password=",
		"Query", queries, "sqlcmd -Q",
	},

	{"Set-Variable", "sv set", "Name= Value= Scope= Option= Force", "Name Value", setsVariable, ""},
	{"New-Variable", "nv", "Name= Value= Scope= Option= Force", "Name Value", setsVariable, ""},
	{"Set-Alias", "sal", "Name= Value= Scope= Option= Force", "Name Value", setsAlias, ""},
	{"New-Alias", "nal", "Name= Value= Scope= Option= Force", "Name Value", setsAlias, ""},
	{
		"New-Object", "",
		"TypeName= ArgumentList|Args= ComObject= Property=", "TypeName ArgumentList", constructs, "",
	},

	{
		"ForEach-Object", "% foreach",
		"Process= Begin= End= Parallel= MemberName= ThrottleLimit= InputObject=",
		"Process", iterates, "",
	},
	{
		"Where-Object", "? where",
		"Property|FilterScript= Value= " + comparisons, "Property Value", filters, "",
	},
	{
		"Select-Object", "select", "Property= ExpandProperty= ExcludeProperty= First= Last= Skip= " +
			"SkipLast= Index= Unique", "Property", selects, "",
	},
	{"Format-Table", "ft", "Property= GroupBy= AutoSize Wrap", "Property", selects, ""},
	{"Format-List", "fl", "Property= GroupBy= Force", "Property", selects, ""},
	{"ConvertTo-Json", "", "Depth= Compress", "", passes, ""},
	{"Sort-Object", "sort", "Property= Descending Unique", "Property", passes, ""},
	{"Get-Unique", "gu", "", "", passes, ""},
	{"Out-String", "", "Stream Width= NoNewline", "", passes, ""},
	{"Get-Random", "", "Minimum= Maximum= Count=", "Maximum", names, ""},
	{"Get-Date", "", "Format= UFormat=", "", names, ""},
	{"New-Guid", "", "", "", names, ""},
	{"Measure-Object", "measure", "Property= Line Word Character Sum", "Property", measures, "wc"},
	{"Out-Null", "", "", "", discards, ""},
	{"Write-Output", "write echo", "InputObject= NoEnumerate", "InputObject", echoes, "echo"},
	{
		"Write-Host", "", "Object|Message= ForegroundColor= BackgroundColor= Separator= NoNewline",
		"Object", echoes, "echo",
	},
	{"Out-Host", "oh", "", "", echoes, "echo"},
	{"Write-Warning", "", "Message=", "Message", echoes, "echo"},
	{"Write-Error", "", "Message=", "Message", echoes, "echo"},
}

// informing lists more cmdlets that take any words as text or as names.
const informing = "Write-Verbose Write-Debug Write-Information " +
	"Write-Progress Get-Help Get-Command Get-Acl Get-ItemProperty Get-Member Start-Sleep " +
	"Group-Object ConvertFrom-Json Unblock-File " +
	"Get-ScheduledTask Unregister-ScheduledTask"

// cmdletNamed returns the row for a name in lower case, which may have its module before it.
func cmdletNamed(name string) *cmdlet {
	if strings.HasPrefix(name, "microsoft.powershell.") {
		name = name[strings.LastIndexByte(name, '\\')+1:]
	}
	for i := range cmdlets {
		if row := &cmdlets[i]; strings.EqualFold(row.name, name) || command.Listed(row.aliases, name) {
			return row
		}
	}
	for known := range strings.FieldsSeq(informing) {
		if strings.EqualFold(known, name) {
			return &cmdlet{name: known}
		}
	}
	return nil
}
