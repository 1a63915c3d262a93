<Site><Testing>
<Test Status="notrun"><Name>a</Name><Path>./1</Path><Results><NamedMeasurement name="Execution Time"><Value>0.1</Value></NamedMeasurement><NamedMeasurement name="Completion Status"><Value>SKIP_RETURN_CODE=4</Value></NamedMeasurement></Results></Test>
<Test Status="passed"><Name>a</Name><Path>./2</Path><Results><NamedMeasurement name="Execution Time"><Value>0.1</Value></NamedMeasurement><NamedMeasurement name="Completion Status"><Value>SKIP_RETURN_CODE=4</Value></NamedMeasurement></Results></Test></Testing></Site>
